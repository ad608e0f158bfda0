import { clip, storable } from "@/lib/core/text";
import type { Tracker } from "@/lib/health/tracker";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import { type Lane, type LaneScope, laneOf, trackLane } from "./lane";
import type { FoldState } from "./state";

/** `lane` is the one it was made for: null in a review, and for a ref that was only mentioned. */
export interface Edit {
  path: string;
  at: number;
  lane: Lane | null;
}

/** What tells working on a lane from looking at it. */
export interface WorkState {
  laneSince: number | null;
  reviewing: boolean;
  /** Oldest first. */
  edits: Edit[];
}

const MAX_EDITS = 20;
const MAX_BRANCH = 255;
const ASKS_FOR_REVIEW =
  /\breview:? (?:(?:the|this) )?(?:pr\b|pull request|branch|https?:|[\w./-]{0,140}#\d)/i;

function takenLane({ lane }: FoldState, scope: LaneScope): Lane | null {
  const { laneBranch: branch, ...ref } = laneOf({ ...lane, mentioned: null }, scope);
  return ref.laneNumber || branch
    ? { ...ref, laneBranch: branch && storable(clip(branch, MAX_BRANCH)) }
    : null;
}

/** Asked before the tracker sees the event, which then forgets the call. */
export function filesWritten({ openCalls }: Tracker, event: TranscriptEvent): readonly string[] {
  if (event.kind !== "tool-result" || event.outcome !== "ok") return [];
  return openCalls.find(({ id }) => id === event.callId)?.writes ?? [];
}

/** Follows the lane, when it was taken up, and what was edited for it. Returns a lane that was taken up just now. */
export function trackWork(
  state: FoldState,
  event: TranscriptEvent,
  written: readonly string[],
  at: number,
  scope: LaneScope,
): Lane | null {
  const { chosen, branch } = state.lane;
  trackLane(state.lane, event, scope);
  state.work ??= { laneSince: null, reviewing: false, edits: [] };
  const { work, lane } = state;
  const prompted = event.kind === "prompt" && event.origin !== "wake";
  if (prompted) work.reviewing = ASKS_FOR_REVIEW.test(event.text.slice(0, 4000));

  const assigned = prompted && lane.chosen !== chosen;
  let taken: Lane | null = null;
  if (assigned || lane.branch !== branch || lane.chosen?.ref.number !== chosen?.ref.number) {
    taken = takenLane(state, scope);
    work.laneSince = taken && at;
  }
  for (const path of written) {
    const edit = { path, at, lane: work.reviewing ? null : takenLane(state, scope) };
    work.edits = [...work.edits.filter((other) => other.path !== path), edit].slice(-MAX_EDITS);
  }
  return work.reviewing ? null : taken;
}
