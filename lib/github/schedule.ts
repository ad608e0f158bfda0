import type { Entry } from "./cache";
import type { Credential } from "./credential";
import type { Known } from "./fetch-targets";
import { requestsLeft, type Standing } from "./standing";
import type { Target } from "./targets";

const MINUTE_MS = 60_000;
const LONGEST_RETRY_MS = 10 * MINUTE_MS;
const LONGEST_WAIT_MS = 60 * MINUTE_MS;
export const HOUR_MS = 60 * MINUTE_MS;

/** What each kind of background read may take of a token's 5,000 GraphQL points an hour. */
export const SHARES = { lanes: 1500, commitments: 400, glances: 600, backlogs: 600, webhooks: 900 } as const;

/** By GitHub's formula: a hundredth of a point for each connection that could have to be fetched. */
export const POINTS: Record<Target["kind"], number> = { ref: 1.4, branch: 3.5, repo: 0.04 };

/** `reserve` is left for recoveries. Without a token, `cost` is roughly the requests that one lane takes. */
const WITH_TOKEN = { limit: 5000, reserve: 300 };
const WITHOUT_TOKEN = { everyMs: 10 * MINUTE_MS, perLaneMs: 5 * MINUTE_MS, cost: 6, limit: 60, reserve: 30 };

export function retryAfterMs(failures: number): number {
  return Math.min(LONGEST_RETRY_MS, MINUTE_MS * 2 ** (failures - 1));
}

function waitAfter({ reading: { value, failure }, failures }: Entry<object>, everyMs: number): number {
  if (!failure) {
    const ended = value && "state" in value && (value.state === "merged" || value.state === "closed");
    return ended ? 5 * everyMs : everyMs;
  }
  const lasting = ["not-found", "denied", "not-connected"].includes(failure.cause);
  return lasting ? Math.min(LONGEST_WAIT_MS, everyMs * 2 ** failures) : retryAfterMs(failures);
}

/** How often a round that costs `points` can be read within its share. */
export function periodOf(points: number, share: number, shortestMs: number = MINUTE_MS): number {
  return Math.max(shortestMs, (points / share) * HOUR_MS);
}

/** What was never read, or was read with another token, is due at once. */
export function dueAt(entry: Entry<object> | undefined, { reader }: Credential, everyMs: number): number {
  return entry?.reader === reader ? entry.checkedAt.getTime() + waitAfter(entry, everyMs) : 0;
}

export function spareOf({ credential, standing }: Omit<Known, "entries">, now: Date): number {
  const { limit, reserve } = credential.token ? WITH_TOKEN : WITHOUT_TOKEN;
  return (requestsLeft(standing, now) ?? limit) - reserve;
}

/** How long it is until the rate limit is whole again. */
export function untilReset({ quota }: Standing, now: Date): number {
  return quota && quota.resetAt > now.getTime() ? quota.resetAt - now.getTime() : Infinity;
}

function costOf({ kind }: Target, { token }: Credential): number {
  return token ? POINTS[kind] : WITHOUT_TOKEN.cost;
}

function timetable(
  lanes: readonly Target[],
  { credential, entries }: Known,
  share: number,
): (lane: Target) => number {
  const round = lanes.reduce((sum, lane) => sum + costOf(lane, credential), 0);
  const everyMs = credential.token
    ? periodOf(round, share)
    : Math.max(WITHOUT_TOKEN.everyMs, lanes.length * WITHOUT_TOKEN.perLaneMs);
  return ({ key }) => dueAt(entries.get(key), credential, everyMs);
}

/** The lanes to read now, longest unread first, and no more than the rate limit can spare. */
export function dueLanes(
  lanes: readonly Target[],
  known: Known,
  now: Date,
  share: number = SHARES.lanes,
): Target[] {
  const timeOf = timetable(lanes, known, share);
  let spare = spareOf(known, now);
  return lanes
    .filter((lane) => timeOf(lane) <= now.getTime())
    .sort((a, b) => timeOf(a) - timeOf(b))
    .filter((lane) => {
      spare -= costOf(lane, known.credential);
      return spare >= 0;
    });
}

/** When none is to be read now. One that is overdue waits for the rate limit. */
export function untilLaneDue(lanes: readonly Target[], known: Known, now: Date): number {
  const first = Math.min(...lanes.map(timetable(lanes, known, SHARES.lanes)));
  return first > now.getTime() ? first - now.getTime() : untilReset(known.standing, now);
}
