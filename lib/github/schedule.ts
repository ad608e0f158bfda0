import type { Entry } from "./cache";
import type { Known } from "./fetch-targets";
import { requestsLeft } from "./standing";
import type { Target } from "./targets";

const MINUTE_MS = 60_000;
const LONGEST_RETRY_MS = 10 * MINUTE_MS;
const LONGEST_WAIT_MS = 60 * MINUTE_MS;

/** `cost` is roughly what one lane takes of the hourly `limit`, and `reserve` is left for recoveries. */
const WITH_TOKEN = { everyMs: MINUTE_MS, perLaneMs: 3000, cost: 2, limit: 5000, reserve: 300 };
const WITHOUT_TOKEN = { everyMs: 10 * MINUTE_MS, perLaneMs: 5 * MINUTE_MS, cost: 6, limit: 60, reserve: 30 };

export function retryAfterMs(failures: number): number {
  return Math.min(LONGEST_RETRY_MS, MINUTE_MS * 2 ** (failures - 1));
}

function waitAfter({ reading: { value, failure }, failures }: Entry, everyMs: number): number {
  if (!failure) {
    const ended = value && "state" in value && (value.state === "merged" || value.state === "closed");
    return ended ? 5 * everyMs : everyMs;
  }
  const lasting = ["not-found", "denied", "not-connected"].includes(failure.cause);
  return lasting ? Math.min(LONGEST_WAIT_MS, everyMs * 2 ** failures) : retryAfterMs(failures);
}

/** The lanes to read now, longest unread first, and no more than the rate limit can spare. */
export function dueLanes(
  lanes: readonly Target[],
  { credential, standing, entries }: Known,
  now: Date,
): Target[] {
  const pace = credential.token ? WITH_TOKEN : WITHOUT_TOKEN;
  const everyMs = Math.max(pace.everyMs, lanes.length * pace.perLaneMs);
  const dueAt = ({ key }: Target): number => {
    const entry = entries.get(key);
    return entry?.reader === credential.reader ? entry.checkedAt.getTime() + waitAfter(entry, everyMs) : 0;
  };
  const spare = (requestsLeft(standing, now) ?? pace.limit) - pace.reserve;
  return lanes
    .filter((lane) => dueAt(lane) <= now.getTime())
    .sort((a, b) => dueAt(a) - dueAt(b))
    .slice(0, Math.max(0, Math.floor(spare / pace.cost)));
}
