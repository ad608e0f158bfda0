import { WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import type { Delivery, Message, Prisma, Reader } from "@/lib/db/types";

export type MessageWithDeliveries = Message & { deliveries: Delivery[] };

export function sentOrReceivedBy(mailbox: string): Prisma.MessageWhereInput {
  return { OR: [{ senderId: mailbox }, { deliveries: { some: { recipientId: mailbox } } }] };
}

export function deliveryTo(message: { deliveries: Delivery[] }, mailbox: string): Delivery | undefined {
  return message.deliveries.find(({ recipientId }) => recipientId === mailbox);
}

/** Somebody else's message is reported exactly as one that does not exist. */
export async function getOwnMessage(db: Reader, mailbox: string, id: string): Promise<MessageWithDeliveries> {
  const message = await db.message.findFirst({
    where: { id: id.startsWith("MESSAGE:") ? id : `MESSAGE:${id}`, ...sentOrReceivedBy(mailbox) },
    include: { deliveries: true },
  });
  if (message) return message;
  throw new WatchbillError(
    "not_found",
    `Message "${clip(id, 80)}" was not found in your mailbox. list_messages gives the ids.`,
  );
}
