import { APART_MS, HOLD_MS } from "@/lib/alerts/due";
import type { Runtime } from "@/lib/core/context";
import type { Incident } from "@/lib/db/types";
import { OFFLINE_AFTER_MS, STUCK_AFTER_MS } from "@/lib/seats/presence";
import { readyEntries } from "@/lib/seats/ready";
import { MAX_AGE_MS } from "./found";
import { DELIVERED_WITHIN_MS } from "./standing";

const after = (at: Date | null | undefined, ms: number): number => (at?.getTime() ?? Infinity) + ms;

/** The times at which a need may come, go or alert without any write. Some have passed. */
export async function deadlinesOf(runtime: Runtime, incidents: readonly Incident[]): Promise<number[]> {
  const db = runtime.store.read;
  const since = runtime.now().getTime() - MAX_AGE_MS;
  const seats = (await readyEntries(runtime, Infinity)).map(({ facts }) => facts);
  const briefs = await db.recovery.findMany({
    where: { lastOf: { isNot: null }, at: { gt: new Date(since - OFFLINE_AFTER_MS) } },
    select: { at: true },
  });
  const machines = await db.machine.findMany({ where: { role: "collector" }, select: { silentAt: true } });
  const onRoster = [
    ...seats.flatMap(({ seat, sessions }) => [
      after(seat.connectedAt, OFFLINE_AFTER_MS),
      ...sessions.flatMap(({ activity, lastActivityAt }) => [
        activity === "working" ? after(lastActivityAt, STUCK_AFTER_MS) : Infinity,
        after(lastActivityAt, OFFLINE_AFTER_MS),
      ]),
    ]),
    ...briefs.flatMap(({ at }) => [after(at, DELIVERED_WITHIN_MS), after(at, OFFLINE_AFTER_MS)]),
    ...machines.map(({ silentAt }) => after(silentAt, 0)),
    ...incidents.map(({ snoozedUntil }) => after(snoozedUntil, 0)),
  ];
  return [
    // A survey at the time itself may be given a roster from just before it.
    ...onRoster.flatMap((at) => [at, at + MAX_AGE_MS]),
    ...incidents.map(({ noticedAt, alertedAt }) =>
      alertedAt ? after(alertedAt, APART_MS) : after(noticedAt, HOLD_MS),
    ),
  ];
}
