import { clip, oneLine, storable } from "@/lib/core/text";
import type { ModelFacts } from "@/lib/harnesses/types";
import type {
  EnvironmentEvent,
  PromptEvent,
  ToolCallEvent,
  ToolResultEvent,
  TranscriptEvent,
} from "@/lib/transcripts/events";
import { type Fill, fillWith, noFill, tokensOfEdits } from "./filling";
import { noPace, type Pace, paceReply, paceTurn } from "./pace";
import { termsOf } from "./words";

const RECENT_CALLS = 20;
const RECENT_WORK = 40;
const EDITED_FILES = 10;
const OPEN_CALLS = 32;
const FILES_PER_CALL = 20;
export const TASK_LENGTH = 4000;
const WORK_LENGTH = 400;
const LABEL_LENGTH = 200;
const PATH_LENGTH = 500;

export type Stats = {
  humanTurns: number;
  /** Both null for a format that leaves tool calls out. */
  toolCalls: number | null;
  toolFailures: number | null;
  compactions: number;
  lastContextTokens: number | null;
};

type OpenCall = { id: string; label: string; reads: string[]; writes: string[]; written: number };

/** `turn` and `compactions` are the session's counts when the file was last read or written. */
export type EditedFile = { path: string; turn: number; compactions: number };

/** All that health needs to know of a session: plain JSON of bounded size. */
export type Tracker = Stats & {
  toolCalls: number;
  toolFailures: number;
  toolsUnrecorded?: true;
  model: string | null;
  version: string | null;
  window: number | null;
  /** The largest context on this model, which can disprove an assumed limit. */
  peakTokens: number;
  /** The smallest context at which the harness compacted by itself on this model and version. */
  lowestAutoCompaction: number | null;
  /** Prompts of every origin. */
  turns: number;
  turnsSinceCompaction: number;
  hasReplied: boolean;
  /** The opening prompt, not counting a mere greeting. */
  task: string | null;
  /** The starts of the latest replies and calls, oldest first, as in each list below. */
  work: string[];
  openCalls: OpenCall[];
  /** For each of the latest attempts, null if it succeeded, else what failed. */
  attempts: (string | null)[];
  failureRun: number;
  edited: EditedFile[];
  pace: Pace;
  fill: Fill;
};

export function createTracker(): Tracker {
  return {
    humanTurns: 0,
    toolCalls: 0,
    toolFailures: 0,
    compactions: 0,
    lastContextTokens: null,
    model: null,
    version: null,
    window: null,
    peakTokens: 0,
    lowestAutoCompaction: null,
    turns: 0,
    turnsSinceCompaction: 0,
    hasReplied: false,
    task: null,
    work: [],
    openCalls: [],
    attempts: [],
    failureRun: 0,
    edited: [],
    pace: noPace(),
    fill: noFill(),
  };
}

function keep(text: string, max: number): string {
  const start = clip(text, max);
  return start.isWellFormed() && !start.includes("\0") ? start : storable(start);
}

function append<T>(list: T[], entry: T, max: number): void {
  if (list.push(entry) > max) list.shift();
}

function trackEnvironment(tracker: Tracker, event: EnvironmentEvent): void {
  const model = event.model === undefined ? tracker.model : keep(event.model, LABEL_LENGTH);
  const version = event.version === undefined ? tracker.version : keep(event.version, LABEL_LENGTH);
  if (model !== tracker.model) tracker.peakTokens = 0;
  if (model !== tracker.model || version !== tracker.version) tracker.lowestAutoCompaction = null;
  tracker.model = model;
  tracker.version = version;
  tracker.window = event.window ?? tracker.window;
  if (event.toolsUnrecorded) tracker.toolsUnrecorded = true;
}

function trackPrompt(tracker: Tracker, { origin, text }: PromptEvent): void {
  tracker.turns++;
  tracker.turnsSinceCompaction++;
  paceTurn(tracker.pace);
  if (origin === "human") tracker.humanTurns++;
  if (tracker.task !== null || origin === "wake") return;
  const task = keep(text, TASK_LENGTH);
  if (termsOf(task).size === 0) return;
  tracker.task = task;
  tracker.work = [];
}

function trackCall(tracker: Tracker, event: ToolCallEvent): void {
  const paths = (files: readonly string[]): string[] =>
    files.slice(0, FILES_PER_CALL).map((path) => keep(path, PATH_LENGTH));
  const subject = keep(event.subject, WORK_LENGTH);
  const label = `${keep(event.name, 60)} ${subject}`;
  const call = {
    id: keep(event.callId, LABEL_LENGTH),
    label,
    reads: paths(event.reads),
    writes: paths(event.writes),
    written: tokensOfEdits(event.edits),
  };
  append(tracker.openCalls, call, OPEN_CALLS);
  if (subject) append(tracker.work, subject, RECENT_WORK);
}

function touchFiles(tracker: Tracker, call: OpenCall): void {
  const now = { turn: tracker.turns, compactions: tracker.compactions };
  for (const file of tracker.edited) if (call.reads.includes(file.path)) Object.assign(file, now);
  for (const path of call.writes) {
    tracker.edited = tracker.edited.filter((file) => file.path !== path);
    append(tracker.edited, { path, ...now }, EDITED_FILES);
  }
}

function trackResult(tracker: Tracker, event: ToolResultEvent, item: number | null): void {
  const { callId, outcome, output } = event;
  const id = keep(callId, LABEL_LENGTH);
  const index = tracker.openCalls.findIndex((open) => open.id === id);
  const [call] = index === -1 ? [] : tracker.openCalls.splice(index, 1);
  fillWith(tracker.fill, call, event, item);
  if (outcome === "ok") {
    tracker.failureRun = 0;
    append(tracker.attempts, null, RECENT_CALLS);
    if (call) touchFiles(tracker, call);
  } else if (outcome === "failed") {
    tracker.failureRun++;
    const error = keep(output, LABEL_LENGTH).replace(/<\/?tool_use_error>/g, "");
    append(
      tracker.attempts,
      oneLine(`${clip(call?.label ?? "A call", LABEL_LENGTH)}: ${error}`),
      RECENT_CALLS,
    );
  }
}

/** `item` is the event's place in the archive. */
export function track(tracker: Tracker, event: TranscriptEvent, item: number | null = null): void {
  if (event.kind === "tool-call") tracker.toolCalls++;
  else if (event.kind === "tool-result" && event.outcome !== "ok") tracker.toolFailures++;
  if (event.sidechain) return;

  switch (event.kind) {
    case "environment":
      trackEnvironment(tracker, event);
      break;
    case "prompt":
      trackPrompt(tracker, event);
      break;
    case "reply":
      tracker.hasReplied = true;
      append(tracker.work, keep(event.text, WORK_LENGTH), RECENT_WORK);
      break;
    case "tool-call":
      tracker.hasReplied = true;
      trackCall(tracker, event);
      break;
    case "tool-result":
      trackResult(tracker, event, item);
      break;
    case "usage":
      tracker.hasReplied = true;
      paceReply(tracker.pace, tracker.lastContextTokens, event.contextTokens, event.at);
      tracker.lastContextTokens = event.contextTokens;
      tracker.peakTokens = Math.max(tracker.peakTokens, event.contextTokens);
      break;
    case "compaction":
      tracker.compactions++;
      tracker.turnsSinceCompaction = 0;
      tracker.fill = noFill();
      tracker.lastContextTokens = null;
      if (event.trigger === "auto" && event.tokensBefore !== null) {
        tracker.lowestAutoCompaction = Math.min(event.tokensBefore, tracker.lowestAutoCompaction ?? Infinity);
      }
      break;
  }
}

export function statsOf({
  humanTurns,
  toolCalls,
  toolFailures,
  compactions,
  lastContextTokens,
  toolsUnrecorded,
}: Tracker): Stats {
  const tools = toolsUnrecorded ? { toolCalls: null, toolFailures: null } : { toolCalls, toolFailures };
  return { humanTurns, ...tools, compactions, lastContextTokens };
}

export function modelFactsOf({ model, version, window }: Tracker): ModelFacts {
  return { model, version, window };
}
