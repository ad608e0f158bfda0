import type { Message, Reader } from "@/lib/db/types";
import { isBroadcast } from "@/lib/mail/address";
import { openCommitments } from "@/lib/mail/commitments";
import { taskStateOf } from "@/lib/mail/task-rules";
import { UNREAD } from "@/lib/mail/unread";
import type { Mail, Pledge, SeatRecord } from "../evidence";
import { numberOf } from "../text/mentions";
import { stringsOf } from "./strings";

const MAX_UNREAD = 500;
const MAX_READ = 50;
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
function windowAfter(handover: Mail | null, now: Date): { seq: { gt: number } } | { sentAt: { gt: Date } } {
  return handover ? { seq: { gt: handover.seq } } : { sentAt: { gt: new Date(now.getTime() - 86_400_000) } };
}

export async function readInbox(
  db: Reader,
  seatId: string,
  handover: Mail | null,
  now: Date,
): Promise<Pick<SeatRecord, "unread" | "unreadTotal" | "readSince">> {
  const where = { ...UNREAD, recipientId: seatId };
  const unread = await db.message.findMany({
    where: { deliveries: { some: where } },
    orderBy: NEWEST_FIRST,
    take: MAX_UNREAD,
  });
  const read = await db.message.findMany({
    where: {
      ...UNREAD.message,
      ...windowAfter(handover, now),
      deliveries: {
        some: { recipientId: seatId, OR: [{ readAt: { not: null } }, { archivedAt: { not: null } }] },
      },
    },
    orderBy: NEWEST_FIRST,
    take: MAX_READ,
  });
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
  seatId: string,
  handover: Mail | null,
  now: Date,
): Promise<Pick<SeatRecord, "commitments" | "sent">> {
  const sent = await db.message.findMany({
    where: { senderId: seatId, handover: false, retractedAt: null, ...windowAfter(handover, now) },
    orderBy: NEWEST_FIRST,
    take: MAX_SENT,
  });
  const commitments = (await openCommitments(db, seatId)).map(
    ({ id, kind, text, ref, detected, lane, message }): Pledge => ({
      id,
      kind,
      text,
      ref,
      endsWith: detected ? (lane ?? ref) : null,
      messageId: message.id,
      to: message.address,
      at: message.sentAt,
    }),
  );
  return {
    commitments: [...(await readTasks(db, seatId, now)), ...commitments],
    sent: sent.map((message) => mailOf(message, now)),
  };
}
