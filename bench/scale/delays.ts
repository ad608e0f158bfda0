import { groupBy } from "@/lib/core/group";
import { median, p95 } from "../result";
import type { Appended } from "./team";

/** A seat was seen, at a time, to have come as far as a mark that only rises. */
export type Sighting = [seat: string, mark: number, at: number];

/** For each event that has a mark, how long it was until its seat was seen to have reached it. Infinite if it never was. */
export function delaysOf(
  events: readonly Appended[],
  sightings: readonly Sighting[],
  markOf: (event: Appended) => number | null,
): number[] {
  const bySeat = groupBy(sightings, ([seat]) => seat);
  return events.flatMap((event) => {
    const mark = markOf(event);
    if (mark === null) return [];
    const seen = bySeat.get(event.seat)?.find(([, reached]) => reached >= mark);
    return seen ? seen[2] - event.at : Number.POSITIVE_INFINITY;
  });
}

export function worstOf(delays: readonly number[]): number {
  return delays.reduce((worst, delay) => Math.max(worst, delay), 0);
}

export function describeDelays(delays: readonly number[]): string {
  return `p50 ${median(delays)} ms, p95 ${p95(delays)} ms, worst of ${delays.length} ${worstOf(delays)} ms`;
}
