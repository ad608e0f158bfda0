import type { Incident } from "@/lib/db/types";
import { type AlertKind, alertKindSchema } from "./views";

const MINUTE = 60_000;
/** What passes sooner, such as a prompt that is answered at once, alerts nobody. */
export const HOLD_MS = 5000;
/** Older evidence is history: an imported transcript, or a level that a new threshold gave an idle seat. */
const FRESH_MS = 15 * MINUTE;
/** Between two alerts of one seat and kind. The second waits, and goes if its need still stands. */
export const APART_MS = 5 * MINUTE;

export type AlertVerdict = "alert" | "wait" | "never";

interface Circumstances {
  /** The stored incidents of its seat, cleared ones too. */
  siblings: readonly Incident[];
  /** The time of its latest evidence. Null for what Watchbill observes itself. */
  evidenceAt: string | null;
  muted: readonly AlertKind[];
}

/** For an open incident that has not been decided yet. */
export function alertVerdict(
  incident: Incident,
  { siblings, evidenceAt, muted }: Circumstances,
  now: Date,
): AlertVerdict {
  const kind = alertKindSchema.safeParse(incident.kind).data;
  if (!kind || muted.includes(kind) || incident.snoozedUntil) return "never";
  const age = (at: Date | string): number => now.getTime() - new Date(at).getTime();
  // It alerts after all if the agent goes on working.
  if (evidenceAt && age(evidenceAt) > FRESH_MS) return "wait";
  const tooSoon = siblings.some(
    (other) => other.kind === kind && other.alertedAt && age(other.alertedAt) < APART_MS,
  );
  return tooSoon || age(incident.noticedAt) < HOLD_MS ? "wait" : "alert";
}
