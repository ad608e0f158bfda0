import type { Reader } from "@/lib/db/types";
import { readEntries } from "@/lib/github/cache";
import type { RefFacts } from "@/lib/github/model";
import { branchTarget, refTarget, type Target } from "@/lib/github/targets";
import type { Lane } from "@/lib/ingest/fold/lane";
import type { FactsOf } from "./names";

export interface KnownLanes {
  factsOf: FactsOf;
  /** Whether work on it that began at `since` is over. */
  isDone(lane: Lane, since: Date): boolean;
}

export function targetOf({ laneRepo: repo, laneNumber: number, laneBranch: branch }: Lane): Target | null {
  if (repo && number) return refTarget(repo, number);
  return repo && branch ? branchTarget(repo, branch) : null;
}

export function hasEnded({ state }: RefFacts): boolean {
  return state === "merged" || state === "closed";
}

/** From the cache alone, so it may be asked inside a transaction. */
export async function knownLanes(db: Reader, lanes: readonly Lane[]): Promise<KnownLanes> {
  const targets = new Map(
    lanes.flatMap((lane) => targetOf(lane) ?? []).map((target) => [target.key, target]),
  );
  const entries = await readEntries(db, [...targets.values()]);
  const factsOf: FactsOf = (lane) => {
    const facts = entries.get(targetOf(lane)?.key ?? "")?.reading.value;
    return facts && "state" in facts ? facts : null;
  };
  return {
    factsOf,
    isDone(lane, since) {
      const facts = factsOf(lane);
      if (!facts || !hasEnded(facts)) return false;
      // An issue may have been reopened since it was read, and a branch's name used again.
      const at = lane.laneNumber ? entries.get(targetOf(lane)?.key ?? "")?.reading.readAt : facts.closedAt;
      return Date.parse(at ?? "") >= since.getTime();
    },
  };
}
