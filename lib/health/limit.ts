import type { ContextTier } from "@/lib/harnesses/types";
import type { ContextUse } from "./model";
import type { Tracker } from "./tracker";

export interface LimitSources {
  tiers: readonly ContextTier[];
  limitOverride: number | null;
  /** The lowest of the seat's recent automatic compactions on this model and harness version. */
  observedLimit: number | null;
}

/** A harness checks its limit between calls, so one large result can carry a session some way past it. */
const WELL_PAST = 1.1;

type Limit = Pick<ContextUse, "limit" | "limitSource">;

function resolveLimit(
  peak: number,
  window: number | null,
  { tiers, limitOverride, observedLimit }: LimitSources,
): Limit {
  if (limitOverride !== null) return { limit: limitOverride, limitSource: "override" };
  const known: (Limit & { limit: number })[] = tiers.map(({ limit }) => ({ limit, limitSource: "default" }));
  if (window !== null && window > (known.at(-1)?.limit ?? 0))
    known.push({ limit: window, limitSource: "window" });
  const holds = ({ limit }: { limit: number }): boolean => peak <= limit * WELL_PAST;
  const expected = known.find(holds) ?? known.at(-1);
  if (
    observedLimit !== null &&
    observedLimit < (expected?.limit ?? Infinity) &&
    holds({ limit: observedLimit })
  ) {
    return { limit: observedLimit, limitSource: "observed" };
  }
  return expected ?? { limit: null, limitSource: "unknown" };
}

/** Where this session will compact, and how that is known. */
export function contextUseOf(tracker: Tracker, sources: LimitSources): ContextUse {
  const { limit, limitSource } = resolveLimit(tracker.peakTokens, tracker.window, sources);
  const atLeast = Math.max(tracker.peakTokens, limit ?? 0);
  const window = tracker.window ?? sources.tiers.find((tier) => tier.window >= atLeast)?.window ?? null;
  return {
    tokens: tracker.lastContextTokens,
    limit,
    limitSource,
    window,
    windowAssumed: tracker.window === null && window !== null,
  };
}
