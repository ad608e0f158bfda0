import { z } from "zod";
import { fromJson } from "@/lib/db/json";
import type { Delivery, Message } from "@/lib/db/types";
import { deliveryTo } from "./find";
import { taskStateOf, taskStateSchema } from "./task-rules";
import { type MailView, prioritySchema } from "./views";

const RETRACTED = "[retracted by sender]";

type Envelope = Omit<Message, "body"> & { deliveries: Delivery[] };

export const taskSchema = z.object({
  id: z.string(),
  state: taskStateSchema,
  expiresAt: z.string().optional(),
});

/** A message without its body, as an agent sees it. What does not apply is left out, to spare its context. */
export const headerSchema = z.object({
  messageId: z.string(),
  subject: z.string(),
  priority: prioritySchema,
  sentAt: z.string(),
  readAt: z.string().nullable(),
  from: z.string(),
  /** Given when the sender is no seat: a script's name is any label, and must not pass for a seat's. */
  fromKind: z.string().optional(),
  to: z.string(),
  task: taskSchema.optional(),
  handover: z.literal(true).optional(),
  retracted: z.literal(true).optional(),
  archivedAt: z.string().optional(),
  wakeSuppressed: z.literal(true).optional(),
  inReplyTo: z.string().optional(),
  partOfThread: z.string().optional(),
  taggedConcepts: z.array(z.string()).optional(),
  relatedTickets: z.array(z.string()).optional(),
  /** The path of a copy that outlives a compaction. */
  workFile: z.string().optional(),
});
export type Header = z.infer<typeof headerSchema>;

/** A recipient sees its own progress, and a sender that of all its recipients. */
function deliveriesSeenBy(message: Envelope, mailbox: string): Delivery[] {
  const own = deliveryTo(message, mailbox);
  return own ? [own] : message.deliveries;
}

function readByAllAt(deliveries: readonly Delivery[]): string | null {
  const times = deliveries.flatMap(({ readAt }) => readAt?.getTime() ?? []);
  return times.length > 0 && times.length === deliveries.length
    ? new Date(Math.max(...times)).toISOString()
    : null;
}

export function subjectOf(message: Pick<Message, "subject" | "retractedAt">): string {
  return message.retractedAt ? RETRACTED : message.subject;
}

export function bodyOf(message: Message): string {
  return message.retractedAt ? RETRACTED : message.body;
}

export function presentTask(message: Omit<Message, "body">, now: Date): Header["task"] {
  const state = taskStateOf(message, now);
  return state ? { id: message.id, state, expiresAt: message.taskExpiresAt?.toISOString() } : undefined;
}

export function presentCompactHeader(message: Envelope, mailbox: string, now: Date): Header {
  return {
    messageId: message.id,
    subject: subjectOf(message),
    priority: prioritySchema.parse(message.priority),
    sentAt: message.sentAt.toISOString(),
    readAt: readByAllAt(deliveriesSeenBy(message, mailbox)),
    from: `@${message.senderName}`,
    fromKind: message.senderKind === "seat" ? undefined : message.senderKind,
    to: message.address,
    task: presentTask(message, now),
    handover: message.handover || undefined,
    retracted: message.retractedAt ? true : undefined,
    archivedAt: deliveryTo(message, mailbox)?.archivedAt?.toISOString(),
  };
}

export function presentHeader(message: Envelope, mailbox: string, now: Date): Header {
  const tags = fromJson<string[]>(message.tags);
  return {
    ...presentCompactHeader(message, mailbox, now),
    wakeSuppressed: message.wakeSuppressed || undefined,
    inReplyTo: message.inReplyTo ?? undefined,
    partOfThread: message.threadId === message.id ? undefined : message.threadId,
    taggedConcepts: tags.length > 0 ? tags : undefined,
    relatedTickets: fromJson<string[] | null>(message.relatedTickets) ?? undefined,
  };
}

export function presentMail(message: Message & Envelope, mailbox: string, now: Date): MailView {
  const header = presentCompactHeader(message, mailbox, now);
  const deliveries = deliveriesSeenBy(message, mailbox);
  const listed = deliveries.length > 0 && deliveries.every(({ listedAt, readAt }) => listedAt ?? readAt);
  return {
    id: message.id,
    from: header.from,
    to: header.to,
    subject: header.subject,
    body: bodyOf(message),
    priority: header.priority,
    sentAt: header.sentAt,
    state: header.readAt ? "read" : listed ? "listed" : "unseen",
    handover: message.handover,
    taskState: header.task?.state ?? null,
    archived: header.archivedAt !== undefined,
    retracted: message.retractedAt !== null,
  };
}
