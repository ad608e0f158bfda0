import type { Runtime } from "@/lib/core/context";
import { cleanLine } from "./clean";
import type { Credential } from "./credential";
import { GithubError, rateLimited } from "./failures";
import type { GithubFailure } from "./model";
import type { Contact, Standing } from "./standing";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

/** The requests of one read. They share a deadline, and the first fault that concerns them all ends them. */
export interface Link extends Contact {
  credential: Credential;
  deadline: AbortSignal;
  /** Reads in a row that were rate-limited before this one. */
  strikes: number;
  now(): Date;
}

export function openLink(ctx: Runtime, credential: Credential, timeoutMs: number, standing?: Standing): Link {
  const strikes = standing?.fault?.cause === "rate-limited" ? standing.strikes : 0;
  return {
    credential,
    deadline: AbortSignal.timeout(timeoutMs),
    strikes,
    now: ctx.now,
    quota: null,
    fault: null,
  };
}

export function halt(link: Link, failure: GithubFailure, status: number | null = null): GithubError {
  link.fault ??= failure;
  return new GithubError(link.fault, status);
}

/** A proxy's error page can repeat the request, token and all. */
export function quoteReason(link: Link, text: string): string {
  const { token } = link.credential;
  return cleanLine(token ? text.replaceAll(token, "[token]") : text, 200);
}

function countIn(headers: Headers, name: string): number | null {
  const value = headers.get(name);
  return value && /^\d{1,12}$/.test(value) ? Number(value) : null;
}

export function noteQuota(link: Link, headers: Headers): void {
  const remaining = countIn(headers, "x-ratelimit-remaining");
  const reset = countIn(headers, "x-ratelimit-reset");
  if (remaining === null || reset === null || link.fault) return;
  // Answers overtake each other, and no window is longer than an hour whatever the two clocks say.
  link.quota = {
    remaining: Math.min(remaining, link.quota?.remaining ?? remaining),
    resetAt: Math.min(reset * 1000, link.now().getTime() + HOUR_MS),
  };
}

export function signalsLimit(headers: Headers): boolean {
  return countIn(headers, "retry-after") !== null || countIn(headers, "x-ratelimit-remaining") === 0;
}

/** GitHub's rule: obey `retry-after`; else wait for the reset if nothing remains; else back off from a minute. */
export function haltForLimit(link: Link, headers: Headers): GithubError {
  const now = link.now().getTime();
  const retryAfter = countIn(headers, "retry-after");
  const untilReset = link.quota?.remaining === 0 ? link.quota.resetAt - now : 0;
  const backOff = untilReset > 0 ? untilReset : MINUTE_MS * 2 ** link.strikes;
  const resetAt = now + Math.min(HOUR_MS, retryAfter === null ? backOff : retryAfter * 1000);
  if (!link.fault) link.quota = { remaining: 0, resetAt };
  return halt(link, rateLimited(resetAt, link.credential.token !== null));
}
