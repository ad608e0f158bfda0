import { fromJson } from "@/lib/db/json";
import type { SessionHook } from "@/lib/db/types";
import type { Moment } from "@/lib/harnesses/hook-dialect";
import type { Effects } from "./telling";

/** An answer that has gone out. A hook that gave up on it sends no receipt, and the session is told again. */
export interface Telling extends Effects {
  receipt?: string;
  moment?: Moment;
  at?: number;
}

/** Parallel tool calls start their hooks together, and only one of them may carry the news. */
const RECEIPT_AWAITED_MS = 2000;

export function tellingOf(hook: SessionHook | null): Telling {
  return (hook && fromJson<Telling | null>(hook.telling)) ?? {};
}

export function isTelling(hook: SessionHook | null, now: Date): boolean {
  return now.getTime() - (tellingOf(hook).at ?? 0) < RECEIPT_AWAITED_MS;
}

/**
 * Whether another hook of the session may still be passing an answer on. A start voids that answer. So does a
 * prompt, for news of the turn before, which must have gone to a hook that had given up.
 */
export function awaitsReceipt(hook: SessionHook | null, moment: Moment, now: Date): boolean {
  const earlier = tellingOf(hook);
  // While a brief is owed, a twin of this prompt's hook would be carrying the brief, not news.
  const ofTurnBefore = earlier.moment !== "prompt" || Boolean(hook?.briefOwed);
  const abandoned = moment === "prompt" && ofTurnBefore && earlier.recoveryId === undefined;
  return moment !== "start" && !abandoned && isTelling(hook, now);
}
