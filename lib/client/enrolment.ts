import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@/lib/core/context";
import { watchbillHome, writePrivateFile } from "@/lib/core/home";

/** What `collect` keeps on a machine that reports to a server elsewhere. */
export interface Enrolment {
  url: string;
  token: string;
  /** The name by which the server knows this machine. */
  host: string;
  /** The one that it spent. */
  code?: string;
}

function enrolmentPath(env: Env): string {
  return join(watchbillHome(env), "enrolment.json");
}

/** Null when it is missing or damaged. Checked by hand, since the hook cannot wait for zod to load. */
export function readEnrolment(env: Env): Enrolment | null {
  try {
    const { url, token, host, code } = JSON.parse(readFileSync(enrolmentPath(env), "utf8").trim());
    const whole = [url, token, host].every((field) => typeof field === "string");
    return whole ? { url, token, host, code } : null;
  } catch {
    return null;
  }
}

export function writeEnrolment(env: Env, enrolment: Enrolment): void {
  writePrivateFile(enrolmentPath(env), `${JSON.stringify(enrolment, null, 2)}\n`);
}
