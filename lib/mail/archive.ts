import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { CORRESPONDENTS, mailboxOf } from "./address";
import { getOwnDelivery, messageIdSchema } from "./find";
import { recordMailChange } from "./read-state";

export const archiveMessage = defineOperation({
  name: "mail.archive",
  summary: "Hide a message you received from your own lists.",
  allow: CORRESPONDENTS,
  input: z.strictObject({ messageId: messageIdSchema }),
  output: z.object({ messageId: z.string(), archivedAt: z.string(), status: z.literal("archived") }),
  run(ctx, { messageId }) {
    const recipientId = mailboxOf(ctx.caller);
    return ctx.store.write(async (tx) => {
      const { message, delivery } = await getOwnDelivery(tx, recipientId, messageId);
      const archivedAt = delivery.archivedAt ?? ctx.now();
      await tx.delivery.updateMany({ where: { recipientId, messageSeq: message.seq }, data: { archivedAt } });
      await recordMailChange(tx, ctx, [recipientId], []);
      return { messageId: message.id, archivedAt: archivedAt.toISOString(), status: "archived" as const };
    });
  },
});
