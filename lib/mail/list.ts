import { z } from "zod";
import { notHeld } from "@/lib/actions/session-queue";
import { inPassing } from "@/lib/core/background";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { limitSchema, offsetSchema } from "@/lib/memory/fields";
import { workFilesOf } from "@/lib/work-files/paths";
import { BROADCAST, mailboxOf, RECIPIENTS } from "./address";
import { findMatching, mailFilterSchema } from "./filter";
import { deliveriesShownTo, deliveryTo } from "./find";
import { latestHandover } from "./handover";
import { headerSchema, presentCompactHeader, presentHeader } from "./present";
import { markListed } from "./read-state";
import { UNREAD } from "./unread";

const MAX_UNREAD_IDS = 100;

const countsSchema = z.object({
  unreadCount: z.number(),
  unreadDirectMessageIds: z.array(z.string()),
  unreadDirectCount: z.number(),
});

const pageSchema = z.object({
  messages: z.array(headerSchema),
  truncated: z.boolean(),
  nextOffset: z.number().nullable(),
  limit: z.number(),
  offset: z.number(),
});

const commonFields = {
  totalCount: z.number(),
  /** No list of unread mail holds the handover, so every list points to it. */
  latestHandoverId: z.string().optional(),
};

async function countUnread(ctx: Context): Promise<z.infer<typeof countsSchema>> {
  const db = ctx.store.read;
  const unread = { ...UNREAD, recipientId: mailboxOf(ctx.caller), messageSeq: await notHeld(db, ctx) };
  const where = { AND: [unread, { message: { address: { not: BROADCAST } } }] };
  const direct = await db.delivery.findMany({
    where,
    select: { message: { select: { id: true } } },
    orderBy: { messageSeq: "desc" },
    take: MAX_UNREAD_IDS,
  });
  return {
    unreadCount: await db.delivery.count({ where: unread }),
    unreadDirectCount: await db.delivery.count({ where }),
    unreadDirectMessageIds: direct.map(({ message }) => message.id),
  };
}

async function handoverIdOf(ctx: Context): Promise<string | undefined> {
  const { caller } = ctx;
  if (caller.kind !== "seat") return undefined;
  return (await latestHandover(ctx.store.read, caller.id, caller.sessionId, ctx.now()))?.id;
}

export const listMessages = defineOperation({
  name: "mail.list",
  summary: "List your mail, newest first, without bodies. Also gives latestHandoverId.",
  allow: RECIPIENTS,
  input: mailFilterSchema.extend({
    limit: limitSchema(50, 500),
    offset: offsetSchema,
    projection: z
      .enum(["full", "compact", "counts"])
      .default("full")
      .describe("counts gives only unreadCount and unreadDirectMessageIds."),
  }),
  output: z.union([pageSchema.extend(commonFields), countsSchema.extend(commonFields)]),
  async run(ctx, { limit, offset, projection, ...filter }) {
    const mailbox = mailboxOf(ctx.caller);
    const { seqs, totalCount } = await findMatching(ctx, filter, { offset, limit });
    const common = { totalCount, latestHandoverId: await handoverIdOf(ctx) };
    if (projection === "counts") return { ...(await countUnread(ctx)), ...common };

    const rows = await ctx.store.read.message.findMany({
      where: { seq: { in: seqs } },
      omit: { body: true },
      include: { deliveries: deliveriesShownTo(mailbox) },
      orderBy: { seq: "desc" },
    });
    const unseen = rows.filter((row) => deliveryTo(row, mailbox)?.listedAt === null);
    if (unseen.length > 0)
      await inPassing("note that mail was listed", `${ctx.caller.name} ${unseen.map(({ seq }) => seq)}`, () =>
        ctx.store.write((tx) => markListed(tx, ctx, mailbox, unseen)),
      );

    const received = rows.filter((row) => deliveryTo(row, mailbox)).map(({ seq }) => seq);
    const files = await workFilesOf(ctx.store.read, mailbox, received);
    const present = projection === "compact" ? presentCompactHeader : presentHeader;
    const truncated = offset + rows.length < totalCount;
    return {
      messages: rows.map((row) => ({ ...present(row, mailbox, ctx.now()), workFile: files.get(row.seq) })),
      ...common,
      truncated,
      nextOffset: truncated ? offset + rows.length : null,
      limit,
      offset,
    };
  },
});
