import { advanceActions } from "@/lib/actions/progress";
import { recordChanges } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import type { Message, Prisma, Tx } from "@/lib/db/types";
import type { MessageWithDeliveries } from "./find";

/** A sender's outbox shows how far its mail got, so its page changes with the recipient's. */
export async function recordMailChange(
  tx: Tx,
  ctx: Context,
  recipientIds: readonly string[],
  messages: readonly Pick<Message, "senderId">[],
): Promise<void> {
  const ids = [...new Set([...recipientIds, ...messages.map(({ senderId }) => senderId)])];
  const seats = await tx.seat.findMany({ where: { id: { in: ids } }, select: { id: true } });
  // Mail among people concerns no seat, and their pages still have to follow it.
  await recordChanges(tx, ctx, "mail", seats.length > 0 ? seats.map(({ id }) => id) : [null]);
}

/** For a change to the message itself, which its sender and all its recipients see. */
export function recordMessageChange(tx: Tx, ctx: Context, message: MessageWithDeliveries): Promise<void> {
  const recipientIds = message.deliveries.map(({ recipientId }) => recipientId);
  return recordMailChange(tx, ctx, recipientIds, [message]);
}

/** Marks read those of the recipient's deliveries that `which` picks, and says how many were not yet. */
export async function markReadWhere(
  tx: Tx,
  ctx: Context,
  recipientId: string,
  which: Prisma.DeliveryWhereInput,
): Promise<number> {
  const where = { recipientId, readAt: null, AND: which };
  const deliveries = await tx.delivery.findMany({
    where,
    select: { message: { select: { senderId: true } } },
  });
  const messages = deliveries.map(({ message }) => message);
  if (messages.length === 0) return 0;
  await tx.delivery.updateMany({ where, data: { readAt: ctx.now() } });
  await recordMailChange(tx, ctx, [recipientId], messages);
  return messages.length;
}

/** For whoever hands a message's body to its recipient. A delegation riding on it moves on too. */
export async function markDelivered(
  tx: Tx,
  ctx: Context,
  recipientId: string,
  messageSeqs: readonly number[],
): Promise<void> {
  await markReadWhere(tx, ctx, recipientId, { messageSeq: { in: [...messageSeqs] } });
  await noteTasksOpened(tx, ctx, recipientId, messageSeqs);
}

/** Marking a delegation read is not opening it, so only this moves its action on. */
export async function noteTasksOpened(
  tx: Tx,
  ctx: Context,
  recipientId: string,
  messageSeqs: readonly number[],
): Promise<void> {
  const tasks = await tx.message.findMany({
    where: { seq: { in: [...messageSeqs] }, taskAssigneeId: recipientId },
    select: { id: true },
  });
  for (const { id } of tasks) await advanceActions(tx, ctx, { messageId: id }, "delivered");
}

export async function markListed(
  tx: Tx,
  ctx: Context,
  recipientId: string,
  messages: readonly Pick<Message, "seq" | "senderId">[],
): Promise<void> {
  await tx.delivery.updateMany({
    where: { recipientId, listedAt: null, messageSeq: { in: messages.map(({ seq }) => seq) } },
    data: { listedAt: ctx.now() },
  });
  await recordMailChange(tx, ctx, [recipientId], messages);
}
