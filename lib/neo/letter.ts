import type { JsonObject } from "@/lib/core/json";
import { isObject, textOf } from "@/lib/harnesses/fields";
import { BROADCAST, isBroadcast } from "@/lib/mail/address";
import { type TaskState, taskStateSchema } from "@/lib/mail/task-rules";
import { prioritySchema } from "@/lib/mail/views";
import { dateOf, idOf, listOf } from "./fields";

/** An edge that leads from a message. */
export interface Link {
  type: string;
  target: string;
  properties: JsonObject;
}

export interface Receipt {
  identity: string;
  listedAt: Date | null;
  readAt: Date | null;
  archivedAt: Date | null;
}

/** A message as the graph has it. Its subject and body are not yet redacted. */
export interface Letter {
  id: string;
  from: string;
  to: string;
  subject: string;
  body: string;
  priority: string;
  sentAt: Date | null;
  inReplyTo: string | null;
  thread: string | null;
  tags: string[];
  tickets: string[];
  sessions: string[];
  origin: string | null;
  wakeSuppressed: boolean;
  retracted: boolean;
  task: { state: TaskState; assignee: string | null; expiresAt: Date | null } | null;
  receipts: Receipt[];
}

export const LINK_TYPES: ReadonlySet<string> = new Set([
  ...["SENT_BY", "SENT_TO", "DELIVERED_TO", "IN_REPLY_TO", "PART_OF_THREAD"],
  ...["TAGGED_CONCEPT", "REFERENCES_TICKET", "ORIGINATES_IN", "RELATED_SESSION"],
]);

function receiptOf(identity: string, { seenAt, readAt, archivedAt }: JsonObject): Receipt {
  return { identity, listedAt: dateOf(seenAt), readAt: dateOf(readAt), archivedAt: dateOf(archivedAt) };
}

/**
 * Null without a sender or an address. `everyone` receives a broadcast from before Neo kept a receipt for each
 * recipient, whose one read state is on the message.
 */
export function letterOf(
  id: string,
  node: JsonObject,
  links: readonly Link[],
  everyone: readonly string[],
): Letter | null {
  const targets = (type: string): string[] =>
    links.flatMap((link) => (link.type === type ? link.target : []));
  const from = idOf(node.from) ?? targets("SENT_BY")[0];
  const address = idOf(node.to) ?? targets("SENT_TO")[0];
  if (!from || !address) return null;

  const to = isBroadcast(address) ? BROADCAST : address === "@me" ? from : address;
  const delivered = links.filter(({ type }) => type === "DELIVERED_TO");
  const audience = to === BROADCAST ? everyone.filter((identity) => identity !== from) : [to];
  const { task } = node;
  return {
    ...{ id, from, to },
    subject: textOf(node.subject) || textOf(node.name),
    body: textOf(node.bodyText) || textOf(node.body),
    priority: prioritySchema.catch("normal").parse(node.priority),
    sentAt: dateOf(node.sentAt) ?? dateOf(links[0]?.properties.timestamp),
    inReplyTo: idOf(node.inReplyTo) ?? targets("IN_REPLY_TO")[0] ?? null,
    thread: idOf(node.partOfThread) ?? targets("PART_OF_THREAD")[0] ?? null,
    // Edges also lead to concepts that a model found in the text, which nobody tagged.
    tags: listOf(node.taggedConcepts ?? targets("TAGGED_CONCEPT")).map((tag) => tag.replace(/^CONCEPT:/, "")),
    tickets: listOf(node.relatedTickets ?? targets("REFERENCES_TICKET")),
    sessions: listOf(targets("RELATED_SESSION")),
    origin: idOf(node.originSessionId) ?? targets("ORIGINATES_IN")[0] ?? null,
    wakeSuppressed: node.wakeSuppressed === true,
    retracted: node.retracted === true,
    task: isObject(task)
      ? {
          state: taskStateSchema.catch("Unknown").parse(task.state ?? "Submitted"),
          assignee: idOf(task.assignee) ?? (to === BROADCAST ? null : to),
          expiresAt: dateOf(task.expiresAt),
        }
      : null,
    receipts:
      to === BROADCAST && delivered.length > 0
        ? delivered.map(({ target, properties }) => receiptOf(target, properties))
        : audience.map((identity) => receiptOf(identity, node)),
  };
}
