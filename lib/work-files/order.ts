import type { Runtime } from "@/lib/core/context";
import type { Message, Tx } from "@/lib/db/types";
import { isBroadcast } from "@/lib/mail/address";
import { isAcknowledgement } from "@/lib/wake/acknowledgement";
import { offerOf } from "./folder";
import { FORGETFUL, workFilePath } from "./paths";

/** No wording tells every request from a remark, and a needless file costs less than lost work. */
function mayHandWork(message: Message, recipientIds: readonly string[]): boolean {
  if (message.taskState !== null) return true;
  if (message.senderKind === "system") return false;
  if (isBroadcast(message.address) || recipientIds.includes(message.senderId)) return false;
  // Judged by its words alone: a sender's tag saying so does not stop a body from handing over work.
  return !isAcknowledgement({ body: message.body, tags: [] });
}

/** Asks the collectors of its recipients' machines for a copy of a new message, where one is needed. */
export async function orderWorkFiles(
  tx: Tx,
  ctx: Runtime,
  message: Message,
  recipientIds: readonly string[],
): Promise<void> {
  if (!mayHandWork(message, recipientIds)) return;
  const seats = await tx.seat.findMany({
    where: { id: { in: [...recipientIds] }, ...FORGETFUL },
    select: { host: true },
  });
  for (const host of new Set(seats.map((seat) => seat.host))) {
    const offer = await offerOf(tx, host);
    if (!offer && host !== ctx.host) continue;
    const path = offer?.folder ? workFilePath(offer.folder, message.id) : null;
    await tx.workFile.createMany({ data: [{ host, messageSeq: message.seq, path, dueAt: message.sentAt }] });
  }
}

export async function withdrawWorkFiles(tx: Tx, ctx: Runtime, messageSeq: number): Promise<void> {
  await tx.workFile.updateMany({ where: { messageSeq }, data: { path: null, dueAt: ctx.now() } });
}
