import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Session, Tx } from "@/lib/db/types";

export async function removeIfUnused(tx: Tx, id: string): Promise<void> {
  const mail = { OR: [{ senderId: id }, { deliveries: { some: { recipientId: id } } }] };
  if ((await tx.message.count({ where: mail })) > 0) return;
  const none = { none: {} };
  const holdings = { sessions: none, memories: none, recoveries: none, checkpoints: none };
  const references = { formerNames: none, tokens: none, actions: none, toCollect: none };
  await tx.seat.deleteMany({ where: { id, named: false, ...holdings, ...references } });
}

/** Moves sub-agents that were read before their parent to its seat, and removes a seat made only for them. */
export async function adoptSubagents(
  tx: Tx,
  ctx: Runtime,
  host: string,
  parent: Pick<Session, "harness" | "externalId" | "seatId" | "projectId">,
): Promise<void> {
  const { harness, seatId, projectId } = parent;
  const strays = await tx.session.findMany({
    where: {
      harness,
      parentExternalId: parent.externalId,
      role: { not: "main" },
      seat: { host, id: { not: seatId } },
    },
    select: { id: true, externalId: true, seatId: true },
  });
  for (const stray of strays) {
    await tx.session.updateMany({ where: { id: stray.id }, data: { seatId, projectId } });
    await adoptSubagents(tx, ctx, host, { ...parent, externalId: stray.externalId });
    await removeIfUnused(tx, stray.seatId);
    await recordChange(tx, ctx, "seat", stray.seatId);
  }
}
