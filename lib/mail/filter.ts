import { z } from "zod";
import { notHeld } from "@/lib/actions/session-queue";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { fromJson } from "@/lib/db/json";
import type { Prisma } from "@/lib/db/types";
import { addressSchema, BROADCAST, getParty, isBroadcast, mailboxOf } from "./address";
import { messageIdSchema } from "./find";
import { threadNamed } from "./post";
import { tagsSchema } from "./send";
import { UNREAD } from "./unread";

export const mailFilterSchema = z.strictObject({
  box: z.enum(["inbox", "outbox", "all"]).default("inbox"),
  status: z.enum(["all", "read", "unread"]).default("all"),
  to: addressSchema.optional(),
  fromIdentity: addressSchema.optional(),
  threadId: messageIdSchema.optional(),
  taggedConcepts: tagsSchema.optional().describe("All must match."),
  includeArchived: z.boolean().default(false),
});
type MailFilter = z.output<typeof mailFilterSchema>;
type Where = Prisma.MessageWhereInput;

function received(mailbox: string, { status, includeArchived }: MailFilter): Prisma.DeliveryWhereInput {
  const delivery = { all: {}, read: { readAt: { not: null } }, unread: UNREAD }[status];
  return { ...delivery, recipientId: mailbox, archivedAt: includeArchived ? undefined : null };
}

function inBox(mailbox: string, filter: MailFilter): Where {
  const progress = {
    all: {},
    read: { none: { readAt: null } },
    unread: { some: { ...UNREAD, archivedAt: undefined } },
  }[filter.status];
  const inbox = { deliveries: { some: received(mailbox, filter) } };
  const outbox = { senderId: mailbox, deliveries: progress };
  return { inbox, outbox, all: { OR: [inbox, outbox] } }[filter.box];
}

async function addressedTo(ctx: Context, to: string, box: MailFilter["box"]): Promise<Where> {
  if (isBroadcast(to)) return { address: BROADCAST };
  const party = await getParty(ctx.store.read, ctx.caller, to);
  if (box === "inbox" && party.id !== mailboxOf(ctx.caller)) {
    throw new WatchbillError(
      "forbidden",
      `@${party.name}'s inbox is not yours to read. For what you sent there, add box: "outbox".`,
    );
  }
  return { deliveries: { some: { recipientId: party.id } } };
}

/** The two databases have no common way to look inside a JSON list. */
async function taggedWith(ctx: Context, tags: readonly string[], among: Where): Promise<number[]> {
  const rows = await ctx.store.read.message.findMany({ where: among, select: { seq: true, tags: true } });
  const tagged = rows.filter((row) => tags.every((tag) => fromJson<string[]>(row.tags).includes(tag)));
  return tagged.map(({ seq }) => seq).sort((a, b) => b - a);
}

/** One page of the caller's own messages that pass the filter, newest first, and how many there are in all. */
export async function findMatching(
  ctx: Context,
  filter: MailFilter,
  { offset, limit }: { offset: number; limit: number },
): Promise<{ seqs: number[]; totalCount: number }> {
  const db = ctx.store.read;
  const mailbox = mailboxOf(ctx.caller);
  const { to, fromIdentity, threadId, taggedConcepts: tags = [] } = filter;
  const seq = await notHeld(db, ctx);
  const narrowed = {
    AND: [
      seq ? { OR: [{ seq }, { senderId: mailbox }] } : {},
      to ? await addressedTo(ctx, to, filter.box) : {},
      fromIdentity ? { senderId: (await getParty(db, ctx.caller, fromIdentity)).id } : {},
      threadId ? { threadId: await threadNamed(db, mailbox, threadId) } : {},
    ],
  };
  const where = { AND: [inBox(mailbox, filter), narrowed] };
  if (tags.length > 0) {
    const all = await taggedWith(ctx, tags, where);
    return { seqs: all.slice(offset, offset + limit), totalCount: all.length };
  }
  if (filter.box === "inbox") {
    // Asked of the messages, the same question would walk the whole team's mail.
    const own = { AND: [received(mailbox, filter), { message: narrowed }] };
    const page = await db.delivery.findMany({
      where: own,
      select: { messageSeq: true },
      orderBy: { messageSeq: "desc" },
      skip: offset,
      take: limit,
    });
    const whole = offset === 0 && page.length < limit;
    const totalCount = whole ? page.length : await db.delivery.count({ where: own });
    return { seqs: page.map(({ messageSeq }) => messageSeq), totalCount };
  }
  const page = await db.message.findMany({
    where,
    select: { seq: true },
    orderBy: { seq: "desc" },
    skip: offset,
    take: limit,
  });
  return { seqs: page.map(({ seq }) => seq), totalCount: await db.message.count({ where }) };
}
