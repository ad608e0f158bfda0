import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { queueAlerts } from "@/lib/alerts/queue";
import { readAlertSettings } from "@/lib/alerts/store";
import { alertSchema } from "@/lib/alerts/views";
import type { Watch } from "@/lib/changes/alarm";
import { recordChanges, type Topic } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Incident, Reader, Tx } from "@/lib/db/types";
import { announceSeatsOf } from "@/lib/machines/heartbeat";
import { deadlinesOf } from "./deadlines";
import { findNeeds } from "./found";
import { reconcile } from "./reconcile";

const SOURCES: readonly Topic[] = ["seat", "recovery", "action", "settings", "github", "needs"];
const LONGEST_REST_MS = 60_000;
/** However busy the team, a survey is followed by a rest this many times as long, within these bounds. */
const REST = { times: 20, leastMs: 500, mostMs: 5000 };

function readIncidents(db: Reader): Promise<Incident[]> {
  return db.incident.findMany({ orderBy: { id: "asc" } });
}

async function save(
  tx: Tx,
  runtime: Runtime,
  before: ReadonlyMap<string, Incident>,
  changed: Incident[],
): Promise<void> {
  for (const incident of changed) {
    if (before.has(incident.id)) await tx.incident.update({ where: { id: incident.id }, data: incident });
  }
  await tx.incident.createMany({ data: changed.filter(({ id }) => !before.has(id)) });

  const alerted = changed.filter(({ id, alertedAt }) => alertedAt && !before.get(id)?.alertedAt);
  await queueAlerts(
    tx,
    runtime,
    alerted.map((incident) => alertSchema.parse(incident)),
  );

  const owners = (incidents: Incident[]): (string | null)[] => [
    ...new Set(incidents.map(({ seatId }) => seatId)),
  ];
  await recordChanges(tx, runtime, "needs", owners(changed));
  // What came with the clock has not reached the roster, whose count would lag behind the list.
  const counts = (row: Incident | undefined): boolean => row?.clearedAt === null && !row.snoozedUntil;
  const recounted = changed.filter((row) => row.seatId && counts(row) !== counts(before.get(row.id)));
  await recordChanges(tx, runtime, "seat", owners(recounted));
  for (const { kind, name } of changed) if (kind === "machine") await announceSeatsOf(tx, runtime, name);
}

/** Brings the stored incidents into line with the roster, and queues the alerts that are due. Returns the incidents. */
export async function surveyNeeds(runtime: Runtime): Promise<Incident[]> {
  const db = runtime.store.read;
  const stored = await readIncidents(db);
  const [found, { muted }] = await Promise.all([findNeeds(runtime), readAlertSettings(db)]);
  const wanted = reconcile(stored, found, muted, runtime.now());

  const before = new Map(stored.map((incident) => [incident.id, incident]));
  const changed = wanted.filter((incident) => !isDeepStrictEqual(incident, before.get(incident.id)));
  const kept = new Set(wanted.map(({ id }) => id));
  const forgotten = stored.flatMap(({ id }) => (kept.has(id) ? [] : id));
  if (changed.length === 0 && forgotten.length === 0) return wanted;

  await runtime.store.write(async (tx) => {
    // Another server, or a person's snooze, has come between. Its change brings on the next survey.
    if (!isDeepStrictEqual(await readIncidents(tx), stored)) return;
    await tx.incident.deleteMany({ where: { id: { in: forgotten } } });
    await save(tx, runtime, before, changed);
  });
  return wanted;
}

export function surveying(runtime: Runtime, signal: AbortSignal): Watch {
  let restUntil = 0;
  return {
    what: "work out who needs a person",
    concerns: ({ topic }) => SOURCES.includes(topic),
    async run() {
      await sleep(Math.max(0, restUntil - performance.now()), undefined, { signal, ref: false });
      const [start, now] = [performance.now(), runtime.now().getTime()];
      const incidents = await surveyNeeds(runtime);
      const coming = (await deadlinesOf(runtime, incidents)).filter((at) => at > now);
      const end = performance.now();
      restUntil = end + Math.min(REST.mostMs, Math.max(REST.leastMs, (end - start) * REST.times));
      return coming.reduce((a, b) => Math.min(a, b), now + LONGEST_REST_MS) - runtime.now().getTime();
    },
  };
}
