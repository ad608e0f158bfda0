import { z } from "zod";
import { advanceActions } from "@/lib/actions/progress";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { withdrawWorkFiles } from "@/lib/work-files/order";
import { CORRESPONDENTS, mailboxOf } from "./address";
import { getOwnMessage, messageIdSchema } from "./find";
import { recordMessageChange } from "./read-state";
import { taskStateOf } from "./task-rules";

export const retractMessage = defineOperation({
  name: "mail.retract",
  summary: "Retract a message you sent, with its commitments and any task not yet started.",
  allow: CORRESPONDENTS,
  input: z.strictObject({ messageId: messageIdSchema }),
  output: z.object({ messageId: z.string(), retracted: z.literal(true), status: z.literal("retracted") }),
  run(ctx, { messageId }) {
    const mailbox = mailboxOf(ctx.caller);
    return ctx.store.write(async (tx) => {
      const message = await getOwnMessage(tx, mailbox, messageId);
      if (message.senderId !== mailbox) {
        throw new WatchbillError(
          "forbidden",
          "Only its sender can retract a message. archive_message hides it from you.",
        );
      }
      const now = ctx.now();
      const unstarted = taskStateOf(message, now) === "Submitted";
      // The record is append-only: the text stays stored, and is shown to nobody.
      await tx.message.update({
        where: { seq: message.seq },
        data: { retractedAt: message.retractedAt ?? now, taskState: unstarted ? "Canceled" : undefined },
      });
      await tx.commitment.updateMany({
        where: { messageSeq: message.seq, resolvedAt: null },
        data: { resolvedAt: now, resolution: "Its message was retracted." },
      });
      await withdrawWorkFiles(tx, ctx, message.seq);
      await advanceActions(tx, ctx, { messageId: message.id }, "cancelled");
      await recordMessageChange(tx, ctx, message);
      return { messageId: message.id, retracted: true as const, status: "retracted" as const };
    });
  },
});
