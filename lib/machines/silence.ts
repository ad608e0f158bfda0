import type { Runtime } from "@/lib/core/context";
import type { Machine } from "@/lib/db/types";

export const HEARTBEAT_EVERY_MS = 15_000;
export const SILENT_AFTER_MS = 4 * HEARTBEAT_EVERY_MS;

/** Never true of a machine that has not sent a heartbeat. */
export function isSilent({ silentAt }: Pick<Machine, "silentAt">, now: Date): boolean {
  return silentAt !== null && silentAt <= now;
}

/** The machines that have stopped reporting, each with the time since when. */
export async function silentMachines({ store, host, now }: Runtime): Promise<Map<string, Date>> {
  const rows = await store.read.machine.findMany({
    where: { silentAt: { lte: now() }, host: { not: host } },
    select: { host: true, silentAt: true },
  });
  return new Map(rows.flatMap(({ host, silentAt }) => (silentAt ? [[host, silentAt]] : [])));
}
