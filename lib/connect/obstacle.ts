import type { Obstacle } from "./model";

export function blocked(subject: string, detail: string, fix: string): Obstacle {
  return { subject, state: "failed", detail, fix };
}

/** Watchbill reads comments and trailing commas. A harness may not. */
export function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
