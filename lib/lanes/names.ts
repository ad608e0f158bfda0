import type { RefFacts } from "@/lib/github/model";
import { formatRef } from "@/lib/github/refs";
import type { Lane } from "@/lib/ingest/fold/lane";
import { laneLabel } from "@/lib/seats/lane-label";

/** The project stands in for the repository of a branch that is not on GitHub. */
export type PlacedLane = Lane & { projectId: string };

/** What GitHub last said of a lane's issue or pull request. */
export type FactsOf = (lane: Lane) => RefFacts | null;

/** Many work on these at once. A fork's pull request also often comes from one. */
const COMMON_BRANCH =
  /^(?:main|master|trunk|dev|develop|development|next|staging|patch-\d+|releases?[/-].*)$/;

export function isCommonBranch(branch: string): boolean {
  return COMMON_BRANCH.test(branch);
}

export function placed({ projectId, laneRepo, laneNumber, laneBranch }: PlacedLane): PlacedLane {
  return { projectId, laneRepo, laneNumber, laneBranch };
}

export function labelOf({ laneRepo: repo, laneNumber: number, laneBranch: branch }: Lane): string {
  return laneLabel({ repo, number, branch }) ?? "";
}

/** Two lanes that share a name are one. An issue shares its own with the pull request that closes it. */
export function namesOf(lane: PlacedLane, factsOf?: FactsOf): string[] {
  const { laneRepo: repo, laneNumber: number, laneBranch, projectId } = lane;
  const facts = factsOf?.(lane);
  // A branch's name is used again, and its old pull request is then other work.
  const linked = facts && (number || facts.state === "open" || facts.state === "draft") ? facts : null;
  const refs = [
    repo && number && formatRef({ repo, number }),
    linked?.ref,
    ...(linked?.closes ?? []).map(({ ref }) => ref),
  ];
  const branches = [laneBranch, linked?.branch].flatMap((branch) =>
    branch && !isCommonBranch(branch) ? `${repo ?? projectId}:${branch}` : [],
  );
  return [...new Set([...refs.flatMap((ref) => (ref ? ref.toLowerCase() : [])), ...branches])];
}

export function sharesName(a: readonly string[], b: readonly string[]): boolean {
  return a.some((name) => b.includes(name));
}

export function isSameLane(a: PlacedLane, b: PlacedLane, factsOf?: FactsOf): boolean {
  return sharesName(namesOf(a, factsOf), namesOf(b, factsOf));
}
