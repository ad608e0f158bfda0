import { isWatchbillError } from "./errors";
import { processWide } from "./process-wide";
import { explainRefusal } from "./store-refusal";

const QUIET_MS = 60_000;
const MAX_KNOWN = 100;

const loggedAt = processWide("outages logged", () => new Map<string, number>());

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
