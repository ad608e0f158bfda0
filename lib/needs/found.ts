import type { SeatView } from "@/lib/seats/views";
import { keyOf } from "./keys";
import type { SeatNeed } from "./views";

export type FoundNeed = Omit<SeatNeed, "snoozed"> & { seatId: string | null; name: string };
type Entry = Pick<SeatView, "id" | "name" | "host" | "harness" | "hooks" | "attention">;

function machineNeedOf({ host, harness, hooks }: Entry): FoundNeed[] {
  if (!hooks.wholeMachine) return [];
  const text = { reason: hooks.reason, detail: hooks.fix };
  return [
    {
      seatId: null,
      name: host,
      kind: "hooks",
      subjectId: `${harness}@${host}`,
      remedy: "connect",
      at: null,
      ...text,
    },
  ];
}

/** The roster's needs by key, and once for each machine, a fault that all its seats share. */
export function needsOnRoster(seats: readonly Entry[]): Map<string, FoundNeed> {
  const found = seats.flatMap((seat) => [
    ...seat.attention.needs.map((need) => ({ ...need, seatId: seat.id, name: seat.name })),
    ...machineNeedOf(seat),
  ]);
  return new Map(found.map((need) => [keyOf(need), need]));
}
