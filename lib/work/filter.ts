import { hasWords } from "@/lib/core/words";
import { isInPlay, isOver } from "./refs";
import type { WorkLane } from "./views";

export function matchesWords(query: string, texts: readonly (string | null | undefined)[]): boolean {
  return !query || hasWords(texts.join("\n"), query);
}

const openPulls = ({ pulls }: WorkLane): WorkLane["pulls"] => pulls.filter(isInPlay);

/** What a lane can be filtered by. It can be in several at once. */
export const LANE_STATES = {
  failing: (lane) => openPulls(lane).some(({ ci }) => ci.state === "failing"),
  blocked: ({ blockers }) => blockers.some(isInPlay),
  changes: (lane) =>
    openPulls(lane).some(({ review, conflicting }) => review === "changes-requested" || conflicting),
  review: (lane) =>
    openPulls(lane).some(
      ({ state, review }) => state === "open" && (review === "required" || review === "none"),
    ),
  approved: (lane) => openPulls(lane).some(({ review }) => review === "approved"),
  collision: ({ collision }) => collision,
  done: ({ issue, pulls }) => (issue ? isOver(issue) : pulls.length > 0) && pulls.every(isOver),
  unknown: ({ repo, issue, pulls, readAt }) =>
    repo !== null && (readAt === null || [issue, ...pulls].some((item) => item?.state === "unknown")),
} satisfies Record<string, (lane: WorkLane) => boolean>;
export type LaneState = keyof typeof LANE_STATES;

export function laneMatches(lane: WorkLane, query: string): boolean {
  const { project, branch, seats, issue, pulls } = lane;
  const items = [issue, ...pulls].flatMap((item) => [item?.ref, item?.title]);
  const checks = pulls.flatMap(({ ci }) => ci.notPassing.map(({ name }) => name));
  return matchesWords(query, [project, branch, ...seats.map(({ name }) => name), ...items, ...checks]);
}
