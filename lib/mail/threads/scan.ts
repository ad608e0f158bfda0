import type { Prisma, Reader } from "@/lib/db/types";
import { taskStateSchema } from "../task-rules";
import { UNREAD } from "../unread";
import type { ThreadBox } from "./views";

const BATCH = 200;

type Where = Prisma.MessageWhereInput;

export interface Head {
  seq: number;
  threadId: string;
}

/** Mail is read from whichever table's index holds it in order, so that no list walks the whole record. */
interface Source {
  message?: Where;
  delivery?: Prisma.DeliveryWhereInput;
}

/** `mailbox` is null for the whole team. */
function sourcesOf(box: ThreadBox, mailbox: string | null): Source[] {
  const recipientId = mailbox ?? undefined;
  const sent = { senderId: mailbox ?? undefined };
  const either = (message: Where): Source[] =>
    mailbox ? [{ message: { ...sent, ...message } }, { message, delivery: { recipientId } }] : [{ message }];
  return {
    all: either({}),
    tasks: either({ taskState: { in: taskStateSchema.options } }),
    sent: [{ message: sent }],
    inbox: [{ delivery: { recipientId, archivedAt: null } }],
    unread: [{ delivery: { ...UNREAD, recipientId } }],
    archived: [{ delivery: { recipientId, archivedAt: { not: null } } }],
  }[box];
}

async function readBatch(
  db: Reader,
  source: Source,
  before: number | undefined,
  skip: string[],
): Promise<Head[]> {
  const select = { seq: true, threadId: true };
  const message = { ...source.message, threadId: skip.length > 0 ? { notIn: skip } : undefined };
  if (!source.delivery) {
    const where = { ...message, seq: { lt: before } };
    return db.message.findMany({ where, select, orderBy: { seq: "desc" }, take: BATCH });
  }
  const rows = await db.delivery.findMany({
    where: { AND: [source.delivery, { message, messageSeq: { lt: before } }] },
    select: { message: { select } },
    orderBy: { messageSeq: "desc" },
    take: BATCH,
  });
  return rows.map((row) => row.message);
}

/** Those of the threads that have a match at or after the cursor, and so were on an earlier page. */
async function listedEarlier(
  db: Reader,
  sources: Source[],
  ids: string[],
  cursor: number,
): Promise<string[]> {
  const OR = sources.map(({ message, delivery }) => ({
    ...message,
    seq: { gte: cursor },
    deliveries: delivery && { some: delivery },
  }));
  const groups = await db.message.groupBy({ by: ["threadId"], where: { threadId: { in: ids }, OR } });
  return groups.map(({ threadId }) => threadId);
}

/** Each thread's latest message in the box, newest first, until there are `take`. */
export async function findHeads(
  db: Reader,
  { box, mailbox }: { box: ThreadBox; mailbox: string | null },
  { cursor, take }: { cursor: number | undefined; take: number },
): Promise<Head[]> {
  const sources = sourcesOf(box, mailbox);
  const heads: Head[] = [];
  const met = new Set<string>();
  let before = cursor;
  while (heads.length < take) {
    // The database passes over the rest of a long thread far quicker than batches could.
    const skip = [...met].slice(-BATCH);
    const found = await Promise.all(sources.map((source) => readBatch(db, source, before, skip)));
    const batch = found
      .flat()
      .sort((a, b) => b.seq - a.seq)
      .slice(0, BATCH);
    const fresh = batch.filter(({ threadId }) => !met.has(threadId) && met.add(threadId));
    const ids = fresh.map(({ threadId }) => threadId);
    const earlier = cursor === undefined ? [] : await listedEarlier(db, sources, ids, cursor);
    heads.push(...fresh.filter(({ threadId }) => !earlier.includes(threadId)));
    if (batch.length < BATCH) break;
    before = batch.at(-1)?.seq;
  }
  return heads.slice(0, take);
}
