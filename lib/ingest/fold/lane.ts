import type { Ref } from "@/lib/github/model";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import {
  type CommandClue,
  cluesOfCommand,
  numberOfBranch,
  type RefScope,
  refOfPrompt,
  refsIn,
} from "./lane-clues";

export interface LaneScope extends RefScope {
  defaultBranch: string | null;
}

export interface LaneState {
  branch: string | null;
  /** Named as the work. It outranks a number in the branch's name, which outranks a mere mention. */
  chosen: { ref: Ref; by: "prompt" | "checkout" | "pull-request"; thisTurn: boolean } | null;
  mentioned: Ref | null;
  /** The repository of the session's own pull request, for a checkout whose remote is not known. */
  linkedRepo: string | null;
  /** Commands that await their result. */
  pending: { callId: string; clues: CommandClue[] }[];
}

export interface Lane {
  laneRepo: string | null;
  laneNumber: number | null;
  laneBranch: string | null;
}

const MAX_PENDING = 10;
const MAX_BRANCH_LENGTH = 255;

export function noLane(): LaneState {
  return { branch: null, chosen: null, mentioned: null, linkedRepo: null, pending: [] };
}

function workBranch({ branch }: LaneState, scope: LaneScope): string | null {
  return branch && !["main", "master", "trunk", scope.defaultBranch].includes(branch) ? branch : null;
}

export function refScopeOf(lane: LaneState, scope: RefScope): RefScope {
  return scope.repo ? scope : { ...scope, repo: lane.linkedRepo };
}

export function laneOf(lane: LaneState, scope: LaneScope): Lane {
  const { repo } = refScopeOf(lane, scope);
  const laneBranch = workBranch(lane, scope);
  const number = laneBranch && numberOfBranch(laneBranch);
  const ref = lane.chosen?.ref ?? (repo && number ? { repo, number } : lane.mentioned);
  return { laneRepo: ref?.repo ?? (laneBranch && repo), laneNumber: ref?.number ?? null, laneBranch };
}

/** Another branch is other work, unless the agent has just made or fetched it for what it was given. */
function switchBranch(lane: LaneState, name: string, scope: LaneScope): void {
  const branch = name === "" || name === "HEAD" ? null : name.slice(0, MAX_BRANCH_LENGTH);
  // A detached head is mostly a rebase of the same branch.
  if (!branch || branch === lane.branch) return;
  const leftWork = workBranch(lane, scope) !== null;
  lane.branch = branch;
  const { chosen } = lane;
  if (leftWork) lane.mentioned = null;
  if (!chosen || (chosen.by === "checkout" && chosen.thisTurn)) return;
  const stillMeant = chosen.by === "prompt" && chosen.thisTurn;
  if (numberOfBranch(branch) !== null || (leftWork && !stillMeant)) lane.chosen = null;
}

function linkPullRequest(lane: LaneState, text: string, scope: LaneScope): void {
  const url = /https?:\/\/\S{1,300}\/pull\/\d{1,10}/.exec(text)?.[0];
  const [ref] = url ? refsIn(url, scope) : [];
  if (!ref) return;
  lane.chosen = { ref, by: "pull-request", thisTurn: true };
  lane.linkedRepo = ref.repo;
}

function applyClue(lane: LaneState, clue: CommandClue, output: string, scope: LaneScope): void {
  if (clue.does === "switch") switchBranch(lane, clue.branch, scope);
  else if (clue.does === "create-pull-request") linkPullRequest(lane, output.slice(-2000), scope);
  else if (clue.does === "take") lane.chosen = { ref: clue.ref, by: "checkout", thisTurn: true };
  else lane.mentioned ??= clue.ref;
}

export function trackLane(lane: LaneState, event: TranscriptEvent, scope: LaneScope): void {
  if (event.kind === "environment") {
    if (event.branch !== undefined) switchBranch(lane, event.branch, scope);
    if (event.pullRequestUrl) linkPullRequest(lane, event.pullRequestUrl, scope);
  } else if (event.kind === "prompt" && event.origin !== "wake") {
    if (lane.chosen) lane.chosen.thisTurn = false;
    const named = refOfPrompt(event.text, refScopeOf(lane, scope));
    if (named?.assigned) lane.chosen = { ref: named.ref, by: "prompt", thisTurn: true };
    else if (named) lane.mentioned = named.ref;
  } else if (event.kind === "tool-call") {
    const clues = cluesOfCommand(event.subject, refScopeOf(lane, scope));
    if (clues.length > 0)
      lane.pending = [...lane.pending, { callId: event.callId, clues }].slice(-MAX_PENDING);
  } else if (event.kind === "tool-result") {
    const call = lane.pending.find(({ callId }) => callId === event.callId);
    if (!call) return;
    lane.pending = lane.pending.filter((other) => other !== call);
    if (event.outcome === "ok") for (const clue of call.clues) applyClue(lane, clue, event.output, scope);
  }
}
