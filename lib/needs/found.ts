import { openActionsOf } from "@/lib/actions/open";
import type { Runtime } from "@/lib/core/context";
import type { Reader } from "@/lib/db/types";
import { silentMachineNeeds } from "@/lib/machines/need";
import { readyEntries } from "@/lib/seats/ready";
import type { SeatView } from "@/lib/seats/views";
import { keyOf } from "./keys";
import type { SeatNeed } from "./views";

/** Less than a request allows, so that it is mostly the survey, which nobody waits for, that reads the whole roster. */
export const MAX_AGE_MS = 5000;

export type FoundNeed = Omit<SeatNeed, "snoozed"> & { seatId: string | null; name: string };

function machineNeedOf({ host, harness, hooks }: Pick<SeatView, "host" | "harness" | "hooks">): FoundNeed[] {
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

/** The roster counts a sub-agent's work as its parent's, which would make one wait look like many. */
async function withOwnTimes(db: Reader, needs: FoundNeed[]): Promise<FoundNeed[]> {
  const ids = needs.flatMap(({ kind, subjectId }) => (kind === "waiting" ? subjectId : []));
  if (ids.length === 0) return needs;
  const sessions = await db.session.findMany({
    where: { id: { in: ids } },
    select: { id: true, lastActivityAt: true },
  });
  const heard = new Map(sessions.map(({ id, lastActivityAt }) => [id, lastActivityAt.toISOString()]));
  return needs.map((need) => ({ ...need, at: heard.get(need.subjectId) ?? need.at }));
}

function isLevel({ kind }: FoundNeed): boolean {
  return kind === "red" || kind === "orange";
}

/** So that a second person does not ask for what the first already has. */
async function withRemediesUnderWay(db: Reader, needs: FoundNeed[]): Promise<FoundNeed[]> {
  const ids = needs.filter(isLevel).flatMap(({ seatId }) => seatId ?? []);
  if (ids.length === 0) return needs;
  const open = await openActionsOf(db, ids);
  return needs.map((need) => {
    const action = open.get(need.seatId ?? "")?.find(({ kind }) => kind === need.remedy);
    if (!action || !isLevel(need)) return need;
    const what = action.kind === "delegate" ? "A delegation" : "A checkpoint";
    return { ...need, detail: `${what} is under way, asked for by ${action.requestedBy}.` };
  });
}

/** The roster's needs by key, and once for each machine, a fault that all its seats share. */
export async function findNeeds(runtime: Runtime): Promise<Map<string, FoundNeed>> {
  const db = runtime.store.read;
  const seats = (await readyEntries(runtime, MAX_AGE_MS)).map(({ view }) => view);
  const onRoster = seats.flatMap((seat) => [
    ...seat.attention.needs.map((need) => ({ ...need, seatId: seat.id, name: seat.name })),
    ...machineNeedOf(seat),
  ]);
  const found = await withRemediesUnderWay(db, await withOwnTimes(db, onRoster));
  found.push(...(await silentMachineNeeds(runtime, seats)));
  return new Map(found.map((need) => [keyOf(need), need]));
}
