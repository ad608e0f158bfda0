import { recordChanges } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Project, Seat, Tx } from "@/lib/db/types";
import { identifyProject } from "@/lib/projects/identify";
import { NEO_HARNESS } from "./views";

const DEFAULT_KEY = identifyProject({}).key;

/**
 * A backup names no repository, and recall stays inside a project. So once one of its seats turns out to have a
 * project, those that still have none follow with their records.
 */
export async function gatherTeam(tx: Tx, ctx: Runtime, { id: projectId, key }: Project): Promise<void> {
  if (key === DEFAULT_KEY) return;
  const strays = await tx.seat.findMany({
    where: { harness: NEO_HARNESS, project: { key: DEFAULT_KEY } },
    select: { id: true },
  });
  const ids = strays.map(({ id }) => id);
  if (ids.length === 0) return;
  const data = { projectId };
  await tx.seat.updateMany({ where: { id: { in: ids } }, data });
  await tx.memory.updateMany({ where: { seatId: { in: ids } }, data });
  await tx.summary.updateMany({ where: { seatId: { in: ids } }, data });
  await tx.message.updateMany({ where: { senderId: { in: ids } }, data });
  await recordChanges(tx, ctx, "seat", ids);
}

/** Gives a seat that a backup made its machine and harness, and its project and checkout if they are known. */
export async function claimSeat(
  tx: Tx,
  ctx: Runtime,
  id: string,
  place: Pick<Seat, "host" | "harness"> & { dir?: string },
  project: Project,
): Promise<Seat> {
  await gatherTeam(tx, ctx, project);
  if (place.dir)
    await tx.seat.updateMany({ where: { ...place, named: false }, data: { dir: null, named: true } });
  const projectId = project.key === DEFAULT_KEY ? undefined : project.id;
  return tx.seat.update({ where: { id }, data: { ...place, projectId } });
}
