import type { Runtime } from "@/lib/core/context";
import { within } from "@/lib/core/within";
import { peekLive, readLive } from "./live";
import type { GithubFailure, LiveAnswer, LiveQuery, Reading } from "./model";
import { answerOf, type Facts, targetsOf } from "./targets";

/** A read made just before a compaction must outlast it, and a compaction can take minutes. */
const RECENT_MS = 5 * 60_000;
/** Nobody waits on such a read, so it may outlast GitHub's own ten seconds. */
export const PATIENT_MS = 25_000;
const PASSING: readonly GithubFailure["cause"][] = ["timeout", "down", "rate-limited"];

const UNANSWERED: GithubFailure = {
  cause: "timeout",
  message: "GitHub has not answered yet.",
  remedy: "Watchbill will pass on its answer. Until then, look on GitHub before acting on it.",
};

function readingIn(answer: LiveAnswer | null, key: string): Reading<Facts> | undefined {
  return answer?.refs.get(key) ?? answer?.branches.get(key) ?? answer?.repos.get(key);
}

function isPassing({ failure }: Reading<unknown>): boolean {
  return failure !== null && PASSING.includes(failure.cause);
}

/** Whether asking GitHub again could say more. */
export function isProvisional({ refs, branches, repos }: LiveAnswer): boolean {
  return [...refs.values(), ...branches.values(), ...repos.values()].some(
    (reading) => reading.cached || isPassing(reading),
  );
}

/**
 * GitHub's answer if it comes within `waitMs`, else the cache's, while the read goes on. A recent reading stands
 * in for it; an older one carries a failure, so that it is shown with its age and not taken as verified.
 */
export async function readLivePromptly(ctx: Runtime, query: LiveQuery, waitMs: number): Promise<LiveAnswer> {
  const cache = await peekLive(ctx, query).catch(() => null);
  const answer = await within(waitMs, readLive(ctx, query, { maxAgeMs: 0, timeoutMs: PATIENT_MS }));
  return answerOf(targetsOf(query), ({ key }) => {
    const read = readingIn(answer, key);
    if (read && !isPassing(read)) return read;
    const held = readingIn(cache, key) ?? { value: null, readAt: null, failure: null };
    const isRecent = held.readAt !== null && ctx.now().getTime() - Date.parse(held.readAt) <= RECENT_MS;
    if (isRecent && !held.failure) return { ...held, cached: true };
    return read ?? { ...held, failure: held.failure ?? UNANSWERED, cached: true };
  });
}
