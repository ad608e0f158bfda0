import type { Runtime } from "@/lib/core/context";
import type { Session } from "@/lib/db/types";
import { peekLive } from "@/lib/github/live";
import type { LiveAnswer, Reading, RefFacts } from "@/lib/github/model";
import { formatBranch, formatRef } from "@/lib/github/refs";
import type { Claim } from "@/lib/lanes/claims";
import { type LaneInForce, laneInForce } from "@/lib/lanes/in-force";
import type { RosterSession } from "./live-sessions";
import type { LaneView } from "./views";

export type Lane = Pick<Session, "laneRepo" | "laneNumber" | "laneBranch">;

/** What the cache holds on these lanes. It never waits for GitHub. */
export function peekLanes(ctx: Runtime, lanes: readonly Lane[]): Promise<LiveAnswer> {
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

export type ShownLane = LaneInForce<Claim>;

/** That of the session on the roster, else what another of the seat's `live` sessions has claimed. */
export function shownLane(
  session: RosterSession | null,
  live: readonly RosterSession[],
  claims: readonly Claim[],
): ShownLane | null {
  const others = live.filter((other) => other !== session).map(({ externalId }) => externalId);
  return laneInForce(session, claims, others) ?? laneInForce(null, claims);
}

export function presentLane({ lane, claim }: ShownLane, live: LiveAnswer): LaneView {
  const reading = readingOf(lane, live);
  return {
    repo: lane.laneRepo,
    number: lane.laneNumber,
    branch: lane.laneBranch,
    claimed: claim !== null,
    from: claim?.from?.name ?? null,
    github: reading?.value ? headline(reading.value) : null,
    readAt: reading?.readAt ?? null,
    failure: reading?.failure ?? null,
  };
}
