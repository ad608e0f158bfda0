import { z } from "zod";
import { notHeld } from "@/lib/actions/session-queue";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import type { Prisma, Tx } from "@/lib/db/types";
import { BROADCAST, mailboxOf, RECIPIENTS } from "./address";
import { getOwnDelivery, messageIdSchema } from "./find";
import { markReadWhere } from "./read-state";
import { UNREAD } from "./unread";

const status = z.literal("read");
const receiptSchema = z.object({ messageId: z.string(), readAt: z.string(), status });

async function markOne(tx: Tx, ctx: Context, id: string): Promise<z.infer<typeof receiptSchema>> {
  const mailbox = mailboxOf(ctx.caller);
  const { message, delivery } = await getOwnDelivery(tx, mailbox, id);
  const readAt = delivery.readAt ?? ctx.now();
  await markReadWhere(tx, { ...ctx, now: () => readAt }, mailbox, { messageSeq: message.seq });
  return { messageId: message.id, readAt: readAt.toISOString(), status: "read" };
}

export const markRead = defineOperation({
  name: "mail.markRead",
  summary: "Mark messages read, by id or with all. all spares handovers and mail never listed to you.",
  allow: RECIPIENTS,
  input: z
    .strictObject({
      messageId: z.union([messageIdSchema, z.array(messageIdSchema).min(1).max(500)]).optional(),
      all: z.boolean().default(false),
      includeUnseen: z.boolean().default(false),
      includeUnseenBroadcasts: z.boolean().default(false),
    })
    .refine(({ messageId, all }) => all === (messageId === undefined), "Give either messageId or all: true."),
  output: z.union([
    receiptSchema,
    z.object({ status, results: z.array(receiptSchema) }),
    z.object({ status, readCount: z.number(), withheldUnseenCount: z.number() }),
  ]),
  run(ctx, { messageId, includeUnseen, includeUnseenBroadcasts }) {
    return ctx.store.write(async (tx) => {
      if (typeof messageId === "string") return markOne(tx, ctx, messageId);
      if (messageId) {
        const results = [];
        for (const id of messageId) results.push(await markOne(tx, ctx, id));
        return { status: "read" as const, results };
      }
      const recipientId = mailboxOf(ctx.caller);
      const seen: Prisma.DeliveryWhereInput[] = [{ listedAt: { not: null } }];
      if (includeUnseenBroadcasts) seen.push({ message: { address: BROADCAST } });
      return {
        status: "read" as const,
        readCount: await markReadWhere(tx, ctx, recipientId, {
          ...UNREAD,
          messageSeq: await notHeld(tx, ctx),
          OR: includeUnseen ? undefined : seen,
        }),
        withheldUnseenCount: await tx.delivery.count({ where: { ...UNREAD, recipientId } }),
      };
    });
  },
});
