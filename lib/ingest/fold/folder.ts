import type { JsonObject } from "@/lib/core/json";
import { clip, oneLine } from "@/lib/core/text";
import type { Harness } from "@/lib/harnesses/types";
import { type Tracker, track } from "@/lib/health/tracker";
import { inServerTime } from "@/lib/machines/clock/events";
import { emptyTrail, followTrail } from "@/lib/reading/trail";
import { concernsRecovery } from "@/lib/recovery/observe";
import type { EnvironmentEvent, TranscriptEvent } from "@/lib/transcripts/events";
import { isItem } from "@/lib/transcripts/items";
import { type Basis, levelOfFold } from "../basis";
import { nextActivity } from "./activity";
import { noteCall } from "./calls";
import { noteHistory } from "./history";
import { refScopeOf } from "./lane";
import type { Folded, FoldState } from "./state";
import { beginTurn, extendTurn } from "./turns";
import { filesWritten, trackWork } from "./work";

export interface RecordTimes {
  /** No record is dated later than this, so a clock that runs ahead keeps no session live. */
  receivedAt: Date;
  writtenAt: Date;
  clockOffset?: number | null;
}

export interface Folder {
  read(record: JsonObject, times: RecordTimes): void;
  /** What it takes to start reading at the next record. */
  bookmark(): { firstItem: number; readerState: string };
  finish(): Folded;
}

const MAX_TITLE = 120;
const WORK: ReadonlySet<string> = new Set(["prompt", "reply", "tool-call", "tool-result", "turn-end"]);

function noteEnvironment(state: FoldState, event: EnvironmentEvent): void {
  if (event.cwd) state.cwd = event.cwd;
  if (event.title) state.title = asTitle(event.title);
}

function asTitle(text: string): string | null {
  return clip(oneLine(text.slice(0, MAX_TITLE * 10)), MAX_TITLE) || null;
}

function noteTurn({ state, tracker, turns }: Folded, event: TranscriptEvent, at: number, basis: Basis): void {
  const prompted = event.kind === "prompt";
  const works = event.kind === "reply" || event.kind === "tool-call";
  if (event.kind === "compaction" && !state.turn) state.continues = event.recordId;
  if (prompted || (works && !state.turn)) {
    if (state.turn?.open) turns.add(Object.assign(state.turn, { open: false }));
    const recordId = prompted ? event.recordId : state.continues;
    state.turn = beginTurn({ recordId, item: state.items, prompted, at });
  }
  if (prompted) state.firstPrompt ??= asTitle(event.text);
  if (!state.turn || !(prompted || works || event.kind === "turn-end")) return;
  extendTurn(state.turn, event, refScopeOf(state.lane, basis));
  state.turn.model = tracker.model;
  turns.add(state.turn);
}

function noteRecovery({ seen }: Folded, event: TranscriptEvent, at: number): void {
  const fromHook = event.kind === "notice" && event.topic === "hook";
  if ((fromHook || (event.kind === "reply" && event.channel === "text")) && concernsRecovery(event.text)) {
    seen.push({ at: new Date(at), source: fromHook ? "hook" : "reply", text: event.text });
  }
}

/** Returns the time that the event is given. */
function apply(folded: Folded, event: TranscriptEvent, times: RecordTimes, basis: Basis): number {
  const { state, tracker } = folded;
  const dated = event.at !== null && event.at > 0;
  if (dated) state.clock = event.at;
  const at = Math.floor(Math.min(state.clock ?? times.writtenAt.getTime(), times.receivedAt.getTime()));
  const acts = event.kind !== "identity" && event.kind !== "environment";
  if (dated || acts) state.startedAt ??= at;
  if (acts) state.lastActivityAt = Math.max(at, state.lastActivityAt ?? 0);

  const written = filesWritten(tracker, event);
  track(tracker, event, state.items);
  if (!event.sidechain) {
    if (event.kind === "environment") noteEnvironment(state, event);
    state.activity = nextActivity(state.activity, event);
    if (WORK.has(event.kind)) state.workedAt = at;
    noteRecovery(folded, event, at);
    state.reading ??= emptyTrail();
    followTrail(state.reading, event, at);
    const lane = trackWork(state, event, written, at, basis);
    if (lane?.laneRepo) folded.lanes.push({ ...lane, laneRepo: lane.laneRepo, at: new Date(at) });
    noteTurn(folded, event, at, basis);
    noteHistory(folded, event, at, () => levelOfFold(folded, basis));
  }
  if (event.kind === "usage") noteCall(folded, event, at);
  if (isItem(event)) state.items++;
  return at;
}

/** Reads a session's records on from where `state` and `tracker` stand, and changes both. */
export function createFolder(
  harness: Harness,
  state: FoldState,
  tracker: Tracker,
  basis: Basis,
  onEvent?: (event: TranscriptEvent, at: number, record: number) => void,
): Folder {
  const reader = harness.createReader(state.reader);
  const folded: Folded = {
    state,
    tracker,
    turns: new Set(),
    samples: [],
    compactions: [],
    calls: new Map(),
    rises: [],
    lanes: [],
    seen: [],
  };
  let records = 0;
  return {
    read(record, times) {
      const known = reader.read(record, (recorded) => {
        const event = inServerTime(recorded, times.clockOffset);
        const at = apply(folded, event, times, basis);
        onEvent?.(event, at, records);
      });
      records++;
      if (!known) state.unknownRecords++;
    },
    bookmark: () => ({ firstItem: state.items, readerState: JSON.stringify(reader.save()) }),
    finish() {
      state.reader = reader.save();
      return folded;
    },
  };
}
