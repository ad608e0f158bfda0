import type { ContextUse, Forecast, Range } from "./model";
import type { Pace } from "./pace";

const MIN_REPLIES = 5;
const MIN_MINUTES = 1;

/** What the estimate is multiplied by for each end of its range. `npm run bench -- forecast` derives them. */
export const SPREAD: Record<keyof Estimate, Range> = {
  turns: { low: 0.3, high: 3 },
  minutes: { low: 0.5, high: 3 },
};

export interface Estimate {
  turns: number;
  minutes: number | null;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** How long `room` tokens last at the recent pace. Null when the context is new, or is not growing. */
export function estimate({ grown, ms, turns }: Pace, room: number): Estimate | null {
  const [byReplies, byTurns] = [sum(grown), sum(turns)];
  if (grown.length < MIN_REPLIES || byReplies <= 0 || byTurns <= 0) return null;
  const minutes = sum(ms) / 60_000;
  return {
    turns: (room * turns.length) / byTurns,
    minutes: minutes < MIN_MINUTES ? null : (room * minutes) / byReplies,
  };
}

/** Two significant digits, rounded outwards: more would claim a precision that is not there. */
export function rangeAround(value: number, spread: Range): Range {
  const rounded = (exact: number, round: (steps: number) => number): number => {
    const step = 10 ** Math.max(0, Math.floor(Math.log10(exact)) - 1);
    return round(exact / step) * step;
  };
  return { low: rounded(value * spread.low, Math.floor), high: rounded(value * spread.high, Math.ceil) };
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
