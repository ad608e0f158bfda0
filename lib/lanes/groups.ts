import { groupBy } from "@/lib/core/group";
import type { Claim } from "./claims";
import type { PlacedLane } from "./names";

/** One seat on one lane, by a claim or by its edits. */
export interface Holding {
  seat: { id: string; name: string };
  lane: PlacedLane;
  names: string[];
  since: Date;
  claim: Claim | null;
  live: boolean;
  /** Where a session without a claim works. */
  checkout: { place: string; lastActiveAt: Date } | null;
}

export interface LaneGroup {
  lane: PlacedLane;
  names: string[];
  /** One for each seat, its claim if it has one. */
  holders: Holding[];
  /** Those that are in each other's way: none, or at least two. */
  colliding: Holding[];
}

/** A person who changes from one agent to another in a checkout leaves the first one open, and silent. */
function isRelieved({ checkout, seat }: Holding, all: readonly Holding[]): boolean {
  return all.some(
    (other) =>
      checkout &&
      other.seat.id !== seat.id &&
      other.checkout?.place === checkout.place &&
      other.since > checkout.lastActiveAt,
  );
}

function onePerSeat(holdings: readonly Holding[]): Holding[] {
  const bySeat = groupBy(holdings, ({ seat }) => seat.id);
  return [...bySeat.values()].flatMap((own) => own.find(({ claim }) => claim) ?? own.slice(0, 1));
}

/** Holdings that share a name, directly or through another, are on one lane. The longest there comes first. */
export function groupByLane(holdings: readonly Holding[]): LaneGroup[] {
  const byName = new Map<string, Holding[]>();
  for (const holding of holdings) {
    const joined = new Set(holding.names.flatMap((name) => byName.get(name) ?? []));
    const group = [...joined, holding];
    for (const { names } of group) for (const name of names) byName.set(name, group);
  }
  return [...new Set(byName.values())].flatMap((group) => {
    const all = group.toSorted((a, b) => a.since.getTime() - b.since.getTime());
    const lane = (all.find((each) => each.lane.laneNumber) ?? all[0])?.lane;
    const active = onePerSeat(all.filter((each) => each.live && !isRelieved(each, all)));
    const names = [...new Set(all.flatMap((each) => each.names))];
    return lane ? { lane, names, holders: onePerSeat(all), colliding: active.length > 1 ? active : [] } : [];
  });
}
