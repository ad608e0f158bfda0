import { replaceEqualDeep } from "@tanstack/react-query";
import { byAttention } from "@/lib/seats/attention";
import type { SeatView } from "@/lib/seats/views";

export interface RosterData {
  seats: SeatView[];
  /** When all of it was last fetched. */
  wholeAt: number;
}

/** Each seat that has not changed stays the same object, wherever it has moved to, so that its row is not drawn again. */
export function keepUnchanged(before: RosterData | undefined, after: RosterData): RosterData {
  const known = new Map(before?.seats.map((seat) => [seat.id, seat]));
  const seats = after.seats.map((seat) => replaceEqualDeep(known.get(seat.id), seat));
  const same = before?.seats.length === seats.length && seats.every((seat, at) => seat === before.seats[at]);
  return { ...after, seats: same ? before.seats : seats };
}

/** A seat that was asked for and did not come has left the roster. */
export function withSeats(roster: RosterData, askedFor: readonly string[], fetched: SeatView[]): RosterData {
  const others = roster.seats.filter(({ id }) => !askedFor.includes(id));
  return { ...roster, seats: [...others, ...fetched].sort(byAttention) };
}
