import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { fromJson } from "@/lib/db/json";
import { noteOpened } from "@/lib/recovery/opened";
import { workFilesOf } from "@/lib/work-files/paths";
import { mailboxOf, RECIPIENTS } from "./address";
import { deliveryTo, getOwnMessage, messageIdSchema } from "./find";
import { bodyOf, headerSchema, presentHeader } from "./present";
import { markDelivered, markListed, noteTasksOpened } from "./read-state";

export const openMessage = defineOperation({
  name: "mail.open",
  summary: "Read one of your messages in full. Marks it read unless keepUnread.",
  allow: RECIPIENTS,
  input: z.strictObject({ messageId: messageIdSchema, keepUnread: z.boolean().default(false) }),
  output: headerSchema.extend({
    body: z.string(),
    originSessionId: z.string().optional(),
    relatedSessions: z.array(z.string()).optional(),
  }),
  async run(ctx, { messageId, keepUnread }) {
    const mailbox = mailboxOf(ctx.caller);
    let message = await getOwnMessage(ctx.store.read, mailbox, messageId);
    const received = deliveryTo(message, mailbox) !== undefined;
    if (received) {
      const { id, seq, senderId, handover, taskState } = message;
      message = await ctx.store.write(async (tx) => {
        if (keepUnread) {
          await markListed(tx, ctx, mailbox, [{ seq, senderId }]);
          await noteTasksOpened(tx, ctx, mailbox, [seq]);
        } else {
          await markDelivered(tx, ctx, mailbox, [seq]);
        }
        if (handover || taskState) await noteOpened(tx, ctx, mailbox, id);
        return getOwnMessage(tx, mailbox, id);
      });
    }
    const files = await workFilesOf(ctx.store.read, mailbox, received ? [message.seq] : []);
    return {
      ...presentHeader(message, mailbox, ctx.now()),
      workFile: files.get(message.seq),
      body: bodyOf(message),
      originSessionId: message.originSessionId ?? undefined,
      relatedSessions: fromJson<string[] | null>(message.relatedSessions) ?? undefined,
    };
  },
});
