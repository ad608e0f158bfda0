import type { Runtime } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { type Entry, readEntries, readingAfter } from "./cache";
import { cleanLine } from "./clean";
import { currentCredential } from "./credential";
import { notFound, timedOut } from "./failures";
import { fetchTargets } from "./fetch-targets";
import type { GithubFailure, LiveAnswer, LiveQuery } from "./model";
import { pauseOf, readStanding } from "./standing";
import { answerOf, couldExist, type Target, targetsOf } from "./targets";

const MAX_AGE_MS = 10_000;
const TIMEOUT_MS = 5000;

const STORE_FAILED: GithubFailure = {
  cause: "down",
  message: "Watchbill could not use its cache of GitHub.",
  remedy: "See the server's log.",
};

/** What the cache holds. It never waits for GitHub, and a key that was never read is absent. */
export async function peekLive(ctx: Runtime, query: LiveQuery): Promise<LiveAnswer> {
  const targets = targetsOf(query);
  const entries = await readEntries(ctx.store.read, targets);
  return answerOf(targets, ({ key }) => entries.get(key)?.reading);
}

/**
 * Reads from GitHub whatever is older than `maxAgeMs`, within `timeoutMs` in all. It never throws, and
 * every key is present. List the refs that matter most first: without a token, the last may go unread.
 */
export async function readLive(
  ctx: Runtime,
  query: LiveQuery,
  { maxAgeMs = MAX_AGE_MS, timeoutMs = TIMEOUT_MS }: { maxAgeMs?: number; timeoutMs?: number } = {},
): Promise<LiveAnswer> {
  const targets = targetsOf(query);
  try {
    return await readTargets(ctx, targets, maxAgeMs, timeoutMs);
  } catch (error) {
    log.error({ err: error }, "Reading GitHub failed");
    return answerOf(targets, () => ({ value: null, readAt: null, failure: STORE_FAILED }));
  }
}

export type LiveReader = (ctx: Runtime, query: LiveQuery) => Promise<LiveAnswer>;

/** For when live state decides, so that the cache will not do unless GitHub fails. */
export const readLiveNow: LiveReader = (ctx, query) => readLive(ctx, query, { maxAgeMs: 0 });

async function readTargets(
  ctx: Runtime,
  targets: Target[],
  maxAgeMs: number,
  timeoutMs: number,
): Promise<LiveAnswer> {
  const now = ctx.now();
  const credential = await currentCredential(ctx);
  const standing = await readStanding(ctx.store.read, credential);
  const entries = await readEntries(ctx.store.read, targets);
  const isFresh = (entry?: Entry): boolean =>
    entry?.reader === credential.reader &&
    now.getTime() - entry.checkedAt.getTime() < maxAgeMs &&
    isSettled(entry);

  const stale = new Set(targets.filter((target) => couldExist(target) && !isFresh(entries.get(target.key))));
  const pause = pauseOf(standing, credential.token !== null, now);
  const fetched = await fetchTargets(
    ctx,
    { credential, standing, entries },
    pause ? [] : [...stale],
    timeoutMs,
  );

  return answerOf(targets, (target) => {
    const entry = entries.get(target.key);
    if (entry && !stale.has(target)) return entry.reading;
    const failure = couldExist(target) ? (pause ?? timedOut()) : notFound(cleanLine(target.key));
    return fetched.get(target.key) ?? readingAfter(entry, { value: null, failure }, now);
  });
}

/** "Not there" is an answer. Any other failure is worth another try at once. */
function isSettled({ reading: { failure } }: Entry): boolean {
  return !failure || failure.cause === "not-found" || failure.cause === "not-connected";
}
