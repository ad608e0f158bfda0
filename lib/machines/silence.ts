import type { Runtime } from "@/lib/core/context";
import type { Machine, Reader } from "@/lib/db/types";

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

/** Has each of `hosts` on which a collector runs, be it a server's own or `watchbill collect`. */
export async function collectingHosts(
  db: Reader,
  runtime: Runtime,
  hosts: readonly string[],
): Promise<Set<string>> {
  const where = { silentAt: { gt: runtime.now() } };
  const anyOther = hosts.some((host) => host !== runtime.host);
  const rows = anyOther ? await db.machine.findMany({ where, select: { host: true } }) : [];
  return new Set([runtime.host, ...rows.map(({ host }) => host)]);
}
