import type { Message, Prisma, Reader } from "@/lib/db/types";
import { BROADCAST, isBroadcast } from "@/lib/mail/address";
import { openCommitments, termsOf } from "@/lib/mail/commitments";
import { taskStateOf } from "@/lib/mail/task-rules";
import { UNREAD } from "@/lib/mail/unread";
import type { Mail, Pledge, SeatRecord } from "../evidence";
import { numberOf } from "../text/mentions";
import { stringsOf } from "./strings";
import type { Subject } from "./subject";

export const MAX_UNREAD = 500;
/** Apart, so that a run of broadcasts cannot push out a redirect. */
const MAX_READ = { direct: 150, broadcast: 50 };
const MAX_SENT = 10;
const NEWEST_FIRST = { seq: "desc" } as const;

export function mailOf(message: Message, now: Date): Mail {
  return {
    seq: message.seq,
    id: message.id,
    from: message.senderName,
    fromPerson: message.senderKind === "person",
    to: message.address,
    broadcast: isBroadcast(message.address),
    subject: message.subject,
    body: message.body,
    priority: message.priority,
    sentAt: message.sentAt,
    tags: stringsOf(message.tags),
    refs: stringsOf(message.refs),
    taskState: taskStateOf(message, now),
  };
}

/** What came after the handover or, without one, in the last day. */
function windowAfter(handover: Mail | null, now: Date): Prisma.MessageWhereInput {
  if (!handover) return { sentAt: { gt: new Date(now.getTime() - 86_400_000) } };
  // Imported mail lies before all that was sent here, so beside it only the time tells.
  const { seq, sentAt } = handover;
  const later = { sentAt: { gt: sentAt } };
  return seq < 0 ? later : { AND: { OR: [{ seq: { gt: seq } }, { ...later, seq: { lt: 0 } }] } };
}

export async function readInbox(
  db: Reader,
  { seat: { id: seatId }, session }: Subject,
  handover: Mail | null,
  now: Date,
  heldAfter: number | undefined,
): Promise<Pick<SeatRecord, "unread" | "unreadTotal" | "readSince">> {
  const where = { ...UNREAD, recipientId: seatId, messageSeq: { lte: heldAfter } };
  const unread = await db.message.findMany({
    where: { deliveries: { some: where } },
    orderBy: NEWEST_FIRST,
    take: MAX_UNREAD,
  });
  // What a session was told is lost with its compaction, even if it wrote a handover in between.
  const told = [session?.startedAt, handover?.sentAt].flatMap((gte) => (gte ? [{ readAt: { gte } }] : []));
  const readTo = (address: string | { not: string }, take: number): Promise<{ message: Message }[]> =>
    db.delivery.findMany({
      where: {
        recipientId: seatId,
        message: { ...UNREAD.message, address },
        NOT: { readAt: null, archivedAt: null },
        OR: [...told, { message: windowAfter(handover, now) }],
      },
      select: { message: true },
      orderBy: { messageSeq: "desc" },
      take,
    });
  const read = [
    ...(await readTo({ not: BROADCAST }, MAX_READ.direct)),
    ...(await readTo(BROADCAST, MAX_READ.broadcast)),
  ]
    .map(({ message }) => message)
    .sort((a, b) => b.seq - a.seq);
  return {
    unread: unread.map((message) => mailOf(message, now)),
    unreadTotal: unread.length < MAX_UNREAD ? unread.length : await db.delivery.count({ where }),
    readSince: read.map((message) => mailOf(message, now)),
  };
}

/** An unread task is still mail. Once read, it would otherwise be in no later brief. */
async function readTasks(db: Reader, seatId: string, now: Date): Promise<Pledge[]> {
  const tasks = await db.message.findMany({
    where: {
      taskAssigneeId: seatId,
      taskState: { in: ["Submitted", "Working", "InputRequired"] },
      retractedAt: null,
      deliveries: { some: { recipientId: seatId, readAt: { not: null } } },
    },
    orderBy: NEWEST_FIRST,
  });
  return tasks
    .map((message) => mailOf(message, now))
    .filter(({ taskState }) => taskState !== "Expired")
    .map(({ id, subject, refs, from, sentAt }) => ({
      id,
      kind: "task",
      text: subject,
      ref: refs.find((ref) => subject.includes(`#${numberOf(ref)}`)) ?? null,
      endsWith: null,
      messageId: id,
      to: `@${from}`,
      at: sentAt,
    }));
}

export async function readOutbox(
  db: Reader,
  { seat: { id: seatId }, session, running }: Subject,
  handover: Mail | null,
  now: Date,
): Promise<Pick<SeatRecord, "commitments" | "othersCommitments" | "sent" | "sentBefore">> {
  const sentIn = async (window: Prisma.MessageWhereInput, take: number): Promise<Mail[]> => {
    const messages = await db.message.findMany({
      include: { commitments: { select: { id: true } } },
      where: {
        ...{ senderId: seatId, handover: false, retractedAt: null, ...window },
        OR: [{ originSessionId: null }, { originSessionId: { notIn: running } }],
      },
      orderBy: NEWEST_FIRST,
      take,
    });
    return messages.map((message) => ({
      ...mailOf(message, now),
      committed: message.commitments.length > 0,
    }));
  };
  const sent = await sentIn(windowAfter(handover, now), MAX_SENT);
  const before = session
    ? await sentIn(
        { sentAt: { gte: session.startedAt }, seq: { notIn: sent.map(({ seq }) => seq) } },
        3 * MAX_SENT,
      )
    : [];
  const open = await openCommitments(db, seatId);
  const commitments = open
    .filter(({ message }) => !running.includes(message.originSessionId ?? ""))
    .map(
      (commitment): Pledge => ({
        ...termsOf(commitment),
        id: commitment.id,
        messageId: commitment.message.id,
        to: commitment.message.address,
      }),
    );
  return {
    commitments: [...(await readTasks(db, seatId, now)), ...commitments],
    othersCommitments: open.length - commitments.length,
    sentBefore: before,
    sent,
  };
}
