import { isWatchbillError } from "./errors";
import { explainRefusal } from "./store-refusal";

const QUIET_MS = 60_000;
const MAX_KNOWN = 100;

// On globalThis, where the server's copy of this module meets those of Next's routes.
const shared = globalThis as { watchbillOutagesLogged?: Map<string, number> };
shared.watchbillOutagesLogged ??= new Map();
const loggedAt = shared.watchbillOutagesLogged;

/** In an outage every request and chore fails for the one reason, which is worth a line a minute. */
export function repeatsOutage(fields: unknown): boolean {
  const error = explainRefusal((fields as { err?: unknown } | null)?.err);
  if (!isWatchbillError(error) || error.code !== "unavailable") return false;
  const now = performance.now();
  if (now - (loggedAt.get(error.message) ?? -Infinity) < QUIET_MS) return true;
  if (loggedAt.size >= MAX_KNOWN) loggedAt.clear();
  loggedAt.set(error.message, now);
  return false;
}
