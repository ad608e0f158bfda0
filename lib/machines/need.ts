import type { Runtime } from "@/lib/core/context";
import { groupBy } from "@/lib/core/group";
import { plural } from "@/lib/core/text";
import type { FoundNeed } from "@/lib/needs/found";
import type { SeatView } from "@/lib/seats/views";
import { silentMachines } from "./silence";

/** One need for each machine that stopped reporting while agents were live on it. */
export async function silentMachineNeeds(
  runtime: Runtime,
  seats: readonly Pick<SeatView, "host" | "presence">[],
): Promise<FoundNeed[]> {
  const live = groupBy(
    seats.filter(({ presence }) => presence !== "offline" && presence !== "never-connected"),
    ({ host }) => host,
  );
  return [...(await silentMachines(runtime))].flatMap(([host, since]): FoundNeed[] => {
    const count = live.get(host)?.length;
    if (!count) return [];
    const reason = `It has stopped reporting, with ${plural(count, "live seat")}`;
    const detail =
      "See that it is on, can reach the server, and runs `watchbill collect`. It then catches up.";
    return [
      {
        seatId: null,
        name: host,
        kind: "machine",
        subjectId: host,
        remedy: "connect",
        at: since.toISOString(),
        reason,
        detail,
      },
    ];
  });
}
