import { z } from "zod";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { clip } from "@/lib/core/text";
import { RECIPIENTS } from "../address";
import { messageIdSchema } from "../find";
import { presentMessages } from "./present";
import { visibleTo } from "./scope";
import { threadPageSchema } from "./views";

export const readThread = defineOperation({
  name: "mail.thread",
  summary: "One thread's messages in full, newest first. Looking marks nothing listed or read.",
  allow: RECIPIENTS,
  input: z.strictObject({
    id: messageIdSchema.describe("The thread's, or that of any of its messages."),
    ...pageFields(30, 100),
  }),
  output: threadPageSchema,
  async run(ctx, { id, limit, cursor }) {
    const db = ctx.store.read;
    const visible = visibleTo(ctx.caller);
    const member = await db.message.findFirst({ where: { id, ...visible }, select: { threadId: true } });
    const found = await db.message.findMany({
      where: { threadId: member?.threadId ?? id, seq: { lt: decodeCursor(cursor, z.int32()) }, ...visible },
      include: { deliveries: true, commitments: { orderBy: { text: "asc" } }, workFiles: true },
      orderBy: { seq: "desc" },
      take: limit + 1,
    });
    if (found.length === 0) {
      throw new WatchbillError(
        "not_found",
        `There is no thread "${clip(id, 80)}". GET /threads lists yours.`,
      );
    }
    const { rows, nextCursor } = toPage(found, limit, ({ seq }) => encodeCursor(seq));
    return { messages: await presentMessages(ctx, rows), nextCursor };
  },
});
