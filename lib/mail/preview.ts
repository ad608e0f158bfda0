import { z } from "zod";
import type { Reader } from "@/lib/db/types";
import { UNREAD } from "./unread";

export const mailboxPreviewSchema = z.object({
  unreadCount: z.number(),
  latestPreview: z
    .object({ messageId: z.string(), subject: z.string(), from: z.string(), sentAt: z.string() })
    .nullable(),
});

export async function previewMailbox(
  db: Reader,
  recipientId: string,
): Promise<z.infer<typeof mailboxPreviewSchema>> {
  const where = { ...UNREAD, recipientId };
  const latest = await db.delivery.findFirst({
    where,
    select: { message: { select: { id: true, subject: true, senderName: true, sentAt: true } } },
    orderBy: { messageSeq: "desc" },
  });
  if (!latest) return { unreadCount: 0, latestPreview: null };
  const { id, subject, senderName, sentAt } = latest.message;
  return {
    unreadCount: await db.delivery.count({ where }),
    latestPreview: { messageId: id, subject, from: `@${senderName}`, sentAt: sentAt.toISOString() },
  };
}
