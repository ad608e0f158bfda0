import type { Context } from "@/lib/core/context";
import type { Session } from "@/lib/db/types";
import { peekLive } from "@/lib/github/live";
import type { LiveAnswer, Reading, RefFacts } from "@/lib/github/model";
import { formatBranch, formatRef } from "@/lib/github/refs";
import type { LaneView } from "./views";

export type Lane = Pick<Session, "laneRepo" | "laneNumber" | "laneBranch">;

/** What the cache holds on these lanes. It never waits for GitHub. */
export function peekLanes(ctx: Context, lanes: readonly Lane[]): Promise<LiveAnswer> {
  return peekLive(ctx, {
    refs: lanes.flatMap(({ laneRepo: repo, laneNumber: number }) =>
      repo && number ? [{ repo, number }] : [],
    ),
    branches: lanes.flatMap(({ laneRepo: repo, laneNumber: number, laneBranch: branch }) =>
      repo && branch && !number ? [{ repo, branch }] : [],
    ),
    repos: [],
  });
}

function readingOf(lane: Lane, live: LiveAnswer): Reading<RefFacts> | undefined {
  const { laneRepo: repo, laneNumber: number, laneBranch: branch } = lane;
  if (repo && number) return live.refs.get(formatRef({ repo, number }));
  return repo && branch ? live.branches.get(formatBranch({ repo, branch })) : undefined;
}

function headline({ ref, type, title, url, state, review, ci }: RefFacts): LaneView["github"] {
  return { ref, type, title, url, state, review, ci };
}

export function presentLane(lane: Lane, live: LiveAnswer): LaneView | null {
  if (!lane.laneNumber && !lane.laneBranch) return null;
  const reading = readingOf(lane, live);
  return {
    repo: lane.laneRepo,
    number: lane.laneNumber,
    branch: lane.laneBranch,
    github: reading?.value ? headline(reading.value) : null,
    readAt: reading?.readAt ?? null,
    failure: reading?.failure ?? null,
  };
}
