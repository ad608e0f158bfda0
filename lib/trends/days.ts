import { SLOT_MS, slotOf } from "./slots";

const DAY_MS = 24 * 60 * 60_000;
const SLOTS_PER_DAY = DAY_MS / SLOT_MS;

/** Days as `2026-03-29`. `starts` has the first slot of each, and of the day after the last. */
export interface Calendar {
  days: string[];
  starts: number[];
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export function daysFrom(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
}

/** Throws a `RangeError` for a zone that is not known. */
export function dayNamer(timeZone: string): (time: number) => string {
  const format = new Intl.DateTimeFormat("en-US", {
    timeZone,
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
  });
  return (time) => format.format(time).replace(/^(\d+)\/(\d+)\/(\d+)$/, "$3-$1-$2");
}

/** The lowest whole number from `low` up to `high` for which `reached` holds. */
function firstReached(low: number, high: number, reached: (value: number) => boolean): number {
  if (low >= high) return low;
  const middle = Math.floor((low + high) / 2);
  return reached(middle) ? firstReached(low, middle, reached) : firstReached(middle + 1, high, reached);
}

/** Each start is searched for, since a day can have 23 or 25 hours, or no midnight. */
export function calendarOf(from: string, to: string, timeZone: string): Calendar {
  const dayAt = dayNamer(timeZone);
  const days = Array.from({ length: daysFrom(from, to) + 1 }, (_, index) => addDays(from, index));
  const starts = days.map((day) => {
    const inUtc = slotOf(Date.parse(day));
    return firstReached(inUtc - SLOTS_PER_DAY, inUtc + SLOTS_PER_DAY, (slot) => dayAt(slot * SLOT_MS) >= day);
  });
  return { days: days.slice(0, -1), starts };
}

export function dayIndexOf({ starts }: Calendar, slot: number): number {
  return firstReached(0, starts.length, (index) => (starts[index] ?? 0) > slot) - 1;
}
