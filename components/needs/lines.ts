import { groupBy } from "@/lib/core/group";
import { plural } from "@/lib/core/text";
import { keyOf, ownerOf } from "@/lib/needs/keys";
import type { NeedView } from "@/lib/needs/views";

/** A need in its place on the list. */
export interface Line {
  /** Outlasts the incident: orange turns red, and a question is asked anew, in the same line. */
  id: string;
  need: NeedView;
}

const FEW = 5;

function placeOf(need: NeedView): string {
  if (need.kind === "collision" || !need.seatId) return keyOf(need);
  return `${need.seatId} ${need.kind === "orange" ? "red" : need.kind}`;
}

/** The needs come most urgent first, and each seat's follow its most urgent one. */
export function linesOf(needs: readonly NeedView[]): Line[] {
  return [...groupBy(needs, ownerOf).values()].flat().map((need) => ({ id: placeOf(need), need }));
}

/** A few lines. Every seat gets its first before any gets a second, so that one seat cannot crowd the others out. */
export function firstFew(lines: readonly Line[]): Line[] {
  const groups = [...groupBy(lines, ({ need }) => ownerOf(need)).values()];
  const byTurn = groups.flatMap((group) => group.map((line, turn) => ({ line, turn })));
  const chosen = byTurn.sort((a, b) => a.turn - b.turn).slice(0, FEW);
  return lines.filter((line) => chosen.some((each) => each.line === line));
}

/** The seats and machines with a need that is not snoozed. */
export function countOwners(needs: readonly NeedView[]): { seats: number; machines: number } {
  const awake = needs.filter(({ snooze }) => !snooze);
  const count = (own: NeedView[]): number => new Set(own.map(ownerOf)).size;
  return {
    seats: count(awake.filter(({ seatId }) => seatId)),
    machines: count(awake.filter(({ seatId }) => !seatId)),
  };
}

export function describeOwners(needs: readonly NeedView[]): string {
  const { seats, machines } = countOwners(needs);
  return [seats > 0 && plural(seats, "seat"), machines > 0 && plural(machines, "machine")]
    .filter(Boolean)
    .join(" and ");
}
