import { z } from "zod";
import { WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import type { Delivery, Message, Prisma, Reader } from "@/lib/db/types";

export const messageIdSchema = z.string().trim().min(1).max(200);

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

/** A recipient of a broadcast needs only its own row, of what may be hundreds. */
export function deliveriesShownTo(mailbox: string): { where: Prisma.DeliveryWhereInput } {
  return { where: { OR: [{ recipientId: mailbox }, { message: { senderId: mailbox } }] } };
}

export async function getOwnDelivery(
  db: Reader,
  mailbox: string,
  id: string,
): Promise<{ message: Message; delivery: Delivery }> {
  const message = await getOwnMessage(db, mailbox, id);
  const delivery = deliveryTo(message, mailbox);
  if (delivery) return { message, delivery };
  throw new WatchbillError(
    "forbidden",
    `You sent ${message.id}. Only its recipient can mark it read or archive it.`,
  );
}
