import type { ContextUse, Forecast, Range } from "./model";
import type { Pace } from "./pace";

const MIN_REPLIES = 5;
/** Replies that follow faster than this were copied into a fork, and bear the time of the copy. */
const MIN_REPLY_MS = 100;

/** What the estimate is multiplied by for each end of its range. `npm run bench -- forecast` derives them. */
export const SPREAD: Record<keyof Estimate, Range> = {
  turns: { low: 0.39, high: 2.24 },
  minutes: { low: 0.47, high: 3.12 },
};

export interface Estimate {
  turns: number;
  minutes: number | null;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** How long `room` tokens last at the recent pace. Null when the context is new, or is not growing. */
export function estimate({ grown, ms, turns }: Pace, room: number): Estimate | null {
  const byTurns = sum(turns);
  if (grown.length < MIN_REPLIES || sum(grown) <= 0 || byTurns <= 0) return null;
  const timed = grown.filter((_, index) => (ms[index] ?? 0) >= MIN_REPLY_MS);
  const minutes = sum(ms) / 60_000;
  return {
    // The open turn is taken to be half done: half of it is behind, and the other half is no further turn.
    turns: Math.max(0, (room * (turns.length - 0.5)) / byTurns - 0.5),
    minutes: timed.length < MIN_REPLIES || sum(timed) <= 0 ? null : (room * minutes) / sum(timed),
  };
}

/**
 * Errors are in proportion to the estimate plus one, since one of nearly nothing is no surer for it.
 * The ends have two significant digits at most.
 */
export function rangeAround(value: number, spread: Range): Range {
  const end = (factor: number): number =>
    Number(Math.round(Math.max(0, (value + 1) * factor - 1)).toPrecision(2));
  return { low: end(spread.low), high: Math.max(1, end(spread.high)) };
}

export function forecastOf(
  pace: Pace,
  { tokens, limit }: Pick<ContextUse, "tokens" | "limit">,
): Forecast | null {
  const expected = tokens === null || limit === null ? null : estimate(pace, Math.max(1, limit - tokens));
  if (!expected) return null;
  return {
    turns: rangeAround(expected.turns, SPREAD.turns),
    minutes: expected.minutes === null ? null : rangeAround(expected.minutes, SPREAD.minutes),
  };
}
