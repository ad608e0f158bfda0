import { advanceActions } from "@/lib/actions/progress";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { fromJson, toJson } from "@/lib/db/json";
import type { Recovery, Tx } from "@/lib/db/types";
import { markDelivered } from "@/lib/mail/read-state";
import { endCommitment } from "@/lib/mail/settle-commitments";
import { noteOpened } from "./opened";
import type { Cargo } from "./run";

/** A request made after the brief was built is not answered by it. */
async function answerRequests(tx: Tx, ctx: Context, { id, seatId, at }: Recovery): Promise<void> {
  const where = { state: "queued", kind: "recover", targetSeatId: seatId, createdAt: { lte: at } };
  await tx.action.updateMany({ where, data: { recoveryId: id } });
  await advanceActions(tx, ctx, { recoveryId: id }, "delivered");
}

/** The brief has reached the agent. Does nothing unless the recovery is `prepared`. */
export async function markRecoveryDelivered(tx: Tx, caller: Context, id: string): Promise<void> {
  const recovery = await tx.recovery.findFirst({ where: { id, state: "prepared" } });
  if (!recovery) return;
  // One instant for the recovery and its actions, by which the acknowledgement finds them.
  const now = caller.now();
  const ctx = { ...caller, now: () => now };
  const { seatId } = recovery;
  const { delivered, endedCommitments, assignees } = fromJson<Cargo>(recovery.cargo);
  await tx.recovery.update({
    where: { id },
    data: {
      state: "delivered",
      deliveredAt: now,
      assignees: toJson({ ...fromJson<Cargo["assignees"]>(recovery.assignees), ...assignees }),
    },
  });
  await answerRequests(tx, ctx, recovery);
  await markDelivered(tx, ctx, seatId, delivered);
  // A larger budget can deliver what an earlier brief had no room for.
  const awaited = await tx.message.findMany({
    where: { seq: { in: delivered }, OR: [{ handover: true }, { taskAssigneeId: seatId }] },
    select: { id: true },
  });
  for (const message of awaited) await noteOpened(tx, ctx, seatId, message.id);
  for (const { id, endsWith } of endedCommitments) await endCommitment(tx, ctx, id, endsWith);
  await recordChange(tx, ctx, "recovery", seatId);
}
