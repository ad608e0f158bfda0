import type { GithubFailure } from "@/lib/github/model";

const FIRST_WAIT_MS = 30_000;
const LONGEST_WAIT_MS = 30 * 60_000;

export function backOffMs(failures: number): number {
  return Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (failures - 1));
}

/** The others need a person. */
export function passes({ cause }: GithubFailure): boolean {
  return cause === "down" || cause === "timeout" || cause === "rate-limited";
}

/** The usual remedies are for reading. `needs` is what a token must have for this write. */
export function explain(failure: GithubFailure, needs: string): string {
  if (failure.cause === "timeout") return "GitHub did not answer in time.";
  if (passes(failure)) return failure.message;
  const aboutAccess = failure.cause === "not-found" || failure.message.startsWith("GitHub denied");
  const message = /[.!?]$/.test(failure.message) ? failure.message : `${failure.message}.`;
  return `${message} ${aboutAccess ? `The token needs ${needs}.` : failure.remedy}`;
}
