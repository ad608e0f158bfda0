import type { Context } from "@/lib/core/context";
import { clip, oneLine } from "@/lib/core/text";
import type { Message, Prisma } from "@/lib/db/types";
import { mailboxOf } from "../address";
import { bodyOf, subjectOf } from "../present";
import { taskStateOf } from "../task-rules";
import { UNREAD } from "../unread";
import { visibleTo } from "./scope";
import type { ThreadView } from "./views";

const SNIPPET_LENGTH = 160;
const MAX_AUTHORS = 10;

/** Drops the commonest Markdown marks, which only clutter one line. */
function snippetOf(message: Message): string {
  const opening = bodyOf(message).slice(0, 4 * SNIPPET_LENGTH);
  return clip(oneLine(opening.replace(/^(?:#{1,6}|>|[-*]) |^```.*|\*\*|`/gm, "")), SNIPPET_LENGTH);
}

/** One row for each, in the order given. `owner` is the mailbox being listed, or null for the team. */
export async function summariseThreads(
  ctx: Context,
  ids: string[],
  owner: string | null,
): Promise<ThreadView[]> {
  const db = ctx.store.read;
  const among = { threadId: { in: ids }, AND: visibleTo(ctx.caller) };
  const groups = await db.message.groupBy({
    by: ["threadId", "senderName", "priority", "taskState"],
    where: among,
    _count: true,
    _min: { seq: true },
    _max: { seq: true },
  });
  const countUnread = async (recipient: Prisma.DeliveryWhereInput): Promise<Map<string, number>> => {
    const { message, ...unread } = UNREAD;
    const where = { ...among, ...message, deliveries: { some: { ...unread, ...recipient } } };
    const counts = await db.message.groupBy({ by: ["threadId"], where, _count: true });
    return new Map(counts.map(({ threadId, _count }) => [threadId, _count]));
  };
  const unread = await countUnread({ recipientId: mailboxOf(ctx.caller) });
  const waiting = await countUnread(
    owner ? { OR: [{ recipientId: owner }, { message: { senderId: owner } }] } : {},
  );

  const outlines = ids.map((id) => {
    const parts = groups.filter(({ threadId }) => threadId === id);
    parts.sort((a, b) => (a._min.seq ?? 0) - (b._min.seq ?? 0));
    const latestOf = (some: typeof parts): number =>
      some.length > 0 ? Math.max(...some.map(({ _max }) => _max.seq ?? 0)) : 0;
    const tasks = parts.filter(({ taskState }) => taskState !== null);
    return { id, parts, seqs: [parts[0]?._min.seq ?? 0, latestOf(parts), latestOf(tasks)] };
  });
  const rows = await db.message.findMany({ where: { seq: { in: outlines.flatMap(({ seqs }) => seqs) } } });

  return outlines.flatMap(({ id, parts, seqs }) => {
    const [first, latest, task] = seqs.map((seq) => rows.find((row) => row.seq === seq));
    if (!first || !latest) return [];
    return {
      id,
      firstMessageId: first.id,
      subject: subjectOf(first),
      count: parts.reduce((sum, { _count }) => sum + _count, 0),
      from: [...new Set(parts.map(({ senderName }) => `@${senderName}`))].slice(0, MAX_AUTHORS),
      latest: {
        from: `@${latest.senderName}`,
        to: latest.address,
        snippet: snippetOf(latest),
        sentAt: latest.sentAt.toISOString(),
      },
      unread: unread.get(id) ?? 0,
      waiting: waiting.get(id) ?? 0,
      highPriority: parts.some(({ priority }) => priority === "high"),
      handover: first.handover,
      taskState: task ? taskStateOf(task, ctx.now()) : null,
    };
  });
}
