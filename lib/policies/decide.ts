import type { PolicyMark } from "@/lib/db/types";
import { type Assessment, type Level, levelSchema } from "@/lib/health/model";
import type { PolicyKind, PolicyLevel } from "./views";

/** A level that is left for less long has only flapped. */
export const SETTLED_MS = 10 * 60_000;
/** A session that has been silent for longer did not reach its level just now. */
const RECENT_MS = 5 * 60_000;

export type Mark = Omit<PolicyMark, "sessionId">;

export interface Observed {
  health: Pick<Assessment, "level" | "tooLittleEvidence"> & {
    context: Pick<Assessment["context"], "tokens">;
  };
  lastActivityAt: Date;
  compactedAt: Date | null;
}

export interface Rule {
  level: PolicyLevel;
  kind: PolicyKind;
  setAt: Date;
}

export interface Decision {
  /** `round` tells this time of reaching the level from the others. */
  fire: (Rule & { round: number }) | null;
  /** Those that have changed. */
  marks: Mark[];
}

const heightOf = (level: Level): number => levelSchema.options.indexOf(level);

function afterLeaving(mark: Mark, { health, compactedAt }: Observed, now: Date): Mark | null {
  if (!mark.reachedAt) return null;
  // Straight after a compaction the context's size is unknown, and the next reply may show it as full as before.
  const emptied = compactedAt !== null && compactedAt >= mark.reachedAt && health.context.tokens !== null;
  const settled = mark.belowSince !== null && now.getTime() - mark.belowSince.getTime() >= SETTLED_MS;
  if (emptied || settled) return { ...mark, reachedAt: null, belowSince: null };
  return mark.belowSince ? null : { ...mark, belowSince: now };
}

/** What a live session's level calls for. Of several levels reached at once, only the highest acts. */
export function decide(
  rules: readonly Rule[],
  marks: readonly Mark[],
  session: Observed,
  now: Date,
): Decision {
  const { health, lastActivityAt } = session;
  const height = health.tooLittleEvidence ? -1 : heightOf(health.level);
  const decision: Decision = { fire: null, marks: [] };
  for (const rule of rules.toSorted((a, b) => heightOf(a.level) - heightOf(b.level))) {
    const { level, setAt } = rule;
    const mark = marks.find((each) => each.level === level);
    if (height < heightOf(level)) {
      const left = mark && afterLeaving(mark, session, now);
      if (left) decision.marks.push(left);
    } else if (mark?.reachedAt) {
      decision.fire = null;
      if (mark.belowSince) decision.marks.push({ ...mark, belowSince: null });
    } else if (lastActivityAt >= setAt && now.getTime() - lastActivityAt.getTime() < RECENT_MS) {
      const round = (mark?.round ?? 0) + 1;
      decision.fire = { ...rule, round };
      decision.marks.push({ level, round, reachedAt: now, belowSince: null });
    }
  }
  return decision;
}
