import type { Json } from "@/lib/core/json";
import type { Compaction, HealthSample } from "@/lib/db/types";
import type { Harness } from "@/lib/harnesses/types";
import type { Level } from "@/lib/health/model";
import type { Tracker } from "@/lib/health/tracker";
import type { Trail } from "@/lib/reading/trail";
import type { Activity } from "./activity";
import type { Call, CallState } from "./calls";
import { type Lane, type LaneState, noLane } from "./lane";
import type { Turn } from "./turns";
import type { WorkState } from "./work";

/** Rises when a change to the fold should re-derive history, as a reader's version does. Below 1000. */
const FOLD_VERSION = 2;

export function derivationVersion(harness: Harness): number {
  return harness.readerVersion * 1000 + FOLD_VERSION;
}

/** All that is carried from one record of a session to the next, but for the health tracker. */
export interface FoldState {
  reader?: Json;
  items: number;
  unknownRecords: number;
  cwd: string | null;
  title: string | null;
  firstPrompt: string | null;
  startedAt: number | null;
  /** The time of the last record that had one, and the latest time at which the agent did anything. */
  clock: number | null;
  lastActivityAt: number | null;
  activity: Activity;
  /** When it last prompted, replied, used a tool or ended a turn. */
  workedAt: number | null;
  lane: LaneState;
  work?: WorkState;
  reading?: Trail;
  turn: Turn | null;
  /** The record of the compaction that its file opens with, before any turn. */
  continues: string | null;
  sample: { tokens: number | null; level: Level } | null;
  sparkline: (number | null)[];
  calls: CallState;
}

export type SeenCompaction = Omit<Compaction, "id" | "sessionId">;

/** A session's state after its last record, and the rows that the records read this time gave rise to. */
export interface Folded {
  state: FoldState;
  tracker: Tracker;
  turns: Set<Turn>;
  samples: Omit<HealthSample, "id" | "sessionId">[];
  compactions: SeenCompaction[];
  /** By their keys. */
  calls: Map<string, Call>;
  /** Each time that its level rose, and each lane in a repository that it took up. */
  rises: { at: Date; level: Level; item: number; twinId: string | null }[];
  lanes: (Lane & { at: Date; laneRepo: string })[];
  /** Text that confirms a brief's delivery, or holds a ledger of the agent's own. */
  seen: { at: Date; source: "hook" | "reply"; text: string }[];
}

export function emptyFold(): FoldState {
  return {
    items: 0,
    unknownRecords: 0,
    cwd: null,
    title: null,
    firstPrompt: null,
    startedAt: null,
    clock: null,
    lastActivityAt: null,
    activity: "idle",
    workedAt: null,
    lane: noLane(),
    turn: null,
    continues: null,
    sample: null,
    sparkline: [],
    calls: { recent: [], repliedAt: null },
  };
}
