import type { World, WorldIssue, WorldPull, WorldRepo } from "@/tests/support/github";
import type { Dice } from "../recovery/dice";
import type { Lane, Phrasings } from "./phrasings/model";
import type { Claim, Fact } from "./score";

export const SEAT = "ada";
export const MATES = ["grace", "euclid", "vega", "iris"];
/** Issues that only noise names. */
export const UNRELATED = { from: 100, to: 160 };

const COMPACTED_AT = Date.parse("2026-06-10T15:00:00Z");

/** Every time in a history is in minutes before the compaction. */
export const AGO = { earlierSession: 2900, firstTurn: 240, handover: 150, github: 12, lastTurn: 1 };

export function minutesAgo(minutes: number): Date {
  return new Date(COMPACTED_AT - minutes * 60_000);
}

export interface Turn {
  prompt: string;
  reply: string;
}

export interface Mail {
  ago: number;
  from: string;
  to: string;
  subject: string;
  body: string;
  read?: boolean;
  urgent?: boolean;
  handover?: boolean;
  declares?: string;
}

export interface Pressure {
  name: string;
  unread: number;
  handoverBytes: number;
  foreign?: boolean;
}

export interface History {
  seed: string;
  pressure: Pressure;
  harness: "claude-code" | "codex";
  lane: Lane & { issue: number; pr: number; branch: string };
  earlierTurns: Turn[];
  turns: Turn[];
  mail: Mail[];
  notes: (Turn & { ago: number; by: string })[];
  uncommitted: string;
  world: World;
  facts: Fact[];
  claims: Claim[];
}

export interface Worded {
  /** The template's parts, between its bars. */
  parts: [string, string, string];
  /** The marked spans of each part. */
  spans: [string[], string[], string[]];
}

/** A history being written. */
export interface Draft extends History {
  dice: Dice;
  phrasings: Phrasings;
  repo: WorldRepo & { issues: WorldIssue[]; pulls: WorldPull[] };
  /** What the handover says of the open work. */
  statusLines: string[];
  roadmap: { lines: string[]; changed: boolean };
  freshNumber(): number;
  word(templates: readonly string[], slots?: Record<string, string | number>): Worded;
}
