import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { mailboxOf, RECIPIENTS } from "./address";
import { getOwnDelivery, messageIdSchema } from "./find";
import { recordMailChange } from "./read-state";

const input = z.strictObject({ messageId: messageIdSchema });

export const archiveMessage = defineOperation({
  name: "mail.archive",
  summary: "Hide a message you received from your own lists.",
  allow: RECIPIENTS,
  input,
  output: z.object({ messageId: z.string(), archivedAt: z.string(), status: z.literal("archived") }),
  run(ctx, { messageId }) {
    const recipientId = mailboxOf(ctx.caller);
    return ctx.store.write(async (tx) => {
      const { message, delivery } = await getOwnDelivery(tx, recipientId, messageId);
      const archivedAt = delivery.archivedAt ?? ctx.now();
      await tx.delivery.updateMany({ where: { recipientId, messageSeq: message.seq }, data: { archivedAt } });
      await recordMailChange(tx, ctx, [recipientId], [message]);
      return { messageId: message.id, archivedAt: archivedAt.toISOString(), status: "archived" as const };
    });
  },
});

export const unarchiveMessage = defineOperation({
  name: "mail.unarchive",
  summary: "Put a message that you archived back in your inbox.",
  allow: RECIPIENTS,
  input,
  output: z.object({ messageId: z.string(), status: z.literal("unarchived") }),
  run(ctx, { messageId }) {
    const recipientId = mailboxOf(ctx.caller);
    return ctx.store.write(async (tx) => {
      const { message } = await getOwnDelivery(tx, recipientId, messageId);
      await tx.delivery.updateMany({
        where: { recipientId, messageSeq: message.seq },
        data: { archivedAt: null },
      });
      await recordMailChange(tx, ctx, [recipientId], [message]);
      return { messageId: message.id, status: "unarchived" as const };
    });
  },
});
