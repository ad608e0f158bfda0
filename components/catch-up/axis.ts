import type { Mark } from "@/lib/catch-up/views";

const MINUTE = 60_000;
const DAY_MINUTES = 24 * 60;
const STEP_MINUTES = [
  1,
  2,
  5,
  10,
  15,
  30,
  60,
  120,
  180,
  360,
  720,
  ...[1, 2, 4, 7, 14].map((days) => days * DAY_MINUTES),
];

/** The period, cut into as many columns as leave each mark room to be pressed. */
export interface Axis {
  since: number;
  until: number;
  columns: number;
}

/** From 0 at the period's start to 1 at its end. */
export function positionOf({ since, until }: Axis, time: string | number): number {
  return Math.min(1, Math.max(0, (new Date(time).getTime() - since) / Math.max(1, until - since)));
}

/** The marks of each column that has any, from left to right. */
export function clustersOf(axis: Axis, marks: readonly Mark[]): [number, Mark[]][] {
  const clusters = new Map<number, Mark[]>();
  for (const mark of marks) {
    const column = Math.min(axis.columns - 1, Math.floor(positionOf(axis, mark.at) * axis.columns));
    if (!clusters.get(column)?.push(mark)) clusters.set(column, [mark]);
  }
  return [...clusters];
}

/** Round times by the browser's clock, at most `most` of them. */
export function ticksOf({ since, until }: Axis, most: number): Date[] {
  const step = STEP_MINUTES.find((minutes) => minutes * MINUTE * most >= until - since) ?? 31 * DAY_MINUTES;
  const start = new Date(since);
  const ticks = new Map<number, Date>();
  for (let minutes = 0; ; minutes += step) {
    const tick = new Date(start.getFullYear(), start.getMonth(), start.getDate(), 0, minutes);
    if (tick.getTime() >= until) return [...ticks.values()];
    if (tick.getTime() > since) ticks.set(tick.getTime(), tick);
  }
}
