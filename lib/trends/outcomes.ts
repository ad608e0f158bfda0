/** A hook can be answered a moment before the harness writes the compaction down. */
export const HOOK_LEAD_MS = 30_000;

export type Outcome = "recovered" | "degraded" | "unbriefed";

export interface Compacted {
  at: Date;
  seatId: string;
  /** The harness's id. */
  sessionId: string;
}

export interface Briefed {
  at: Date;
  seatId: string;
  /** Null when the agent asked without naming its session. */
  sessionId: string | null;
  occasion: string | null;
  confidence: string;
}

/** Each compaction takes the first brief that reached its session before the next one. Both lists are in order of time. */
export function withOutcomes<Row extends Compacted>(
  compactions: readonly Row[],
  briefs: readonly Briefed[],
): (Row & { outcome: Outcome })[] {
  const waiting = new Map<string, Briefed[]>();
  for (const brief of briefs) {
    const owner = brief.sessionId ?? brief.seatId;
    if (!waiting.get(owner)?.push(brief)) waiting.set(owner, [brief]);
  }
  const nextAt = new Map<string, number>();
  const ends = compactions
    .toReversed()
    .map(({ sessionId, at }) => {
      const end = nextAt.get(sessionId) ?? Infinity;
      nextAt.set(sessionId, at.getTime());
      return end;
    })
    .reverse();
  return compactions.map((compaction, index) => {
    const follows = ({ at, occasion }: Briefed): boolean =>
      at.getTime() + (occasion === "compaction" ? HOOK_LEAD_MS : 0) >= compaction.at.getTime() &&
      at.getTime() < (ends[index] ?? Infinity);
    const own = [compaction.sessionId, compaction.seatId]
      .map((owner) => waiting.get(owner))
      .find((list) => list?.some(follows));
    const [brief] = own?.splice(own.findIndex(follows), 1) ?? [];
    return {
      ...compaction,
      outcome: !brief ? "unbriefed" : brief.confidence === "recovered" ? "recovered" : "degraded",
    };
  });
}
