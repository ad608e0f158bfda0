import { randomUUID } from "node:crypto";
import type { Context } from "@/lib/core/context";
import { oneLine, storable } from "@/lib/core/text";
import { insertRows } from "@/lib/db/insert";
import { toJson } from "@/lib/db/json";
import type { Message, Reader, Tx } from "@/lib/db/types";
import { requireStorableSize } from "@/lib/memory/size";
import { whereabouts } from "@/lib/memory/whereabouts";
import { ensureProject } from "@/lib/projects/ensure";
import { noteOwnLedger } from "@/lib/recovery/self-report/store";
import { redactText } from "@/lib/transcripts/redact";
import { hopsOf, wakeTimeOf } from "@/lib/wake/mail-rule";
import { orderWorkFiles } from "@/lib/work-files/order";
import { BROADCAST, getParty, isBroadcast, mailboxOf, type Party } from "./address";
import { type DeclaredCommitment, recordCommitments } from "./commitments";
import { getOwnMessage, sentOrReceivedBy } from "./find";
import { HANDOVER_TAG } from "./handover";
import { recordMailChange } from "./read-state";
import { refsOf, scopeOf } from "./refs";
import type { TaskState } from "./task-rules";
import type { MailView } from "./views";

export interface Draft {
  /** `@name`, `@me`, `AGENT:*` or a seat's id. */
  to: string;
  subject: string;
  body: string;
  priority?: MailView["priority"];
  tags?: readonly string[];
  /** In any form that `parseRef` reads. Those in the text are found without being named. */
  refs?: readonly string[];
  task?: { state?: TaskState; expiresAt?: Date | null };
  inReplyTo?: string;
  threadId?: string;
  originSessionId?: string;
  relatedSessions?: readonly string[];
  wakeSuppressed?: boolean;
  commitments?: readonly DeclaredCommitment[];
  /** Its plans pass to the recipient, so none is taken for the sender's promise. */
  handsOver?: boolean;
  /** Takes a seat's broadcast beyond its project. A person is in none, so theirs always reaches every seat. */
  allProjects?: boolean;
}

function clean(text: string): string {
  return redactText(storable(text));
}

/** A thread may be named by any of its messages, or by a label of the sender's own. */
export async function threadNamed(db: Reader, mailbox: string, name: string): Promise<string> {
  const member = await db.message.findFirst({ where: { id: name, ...sentOrReceivedBy(mailbox) } });
  return member?.threadId ?? clean(name);
}

/** Sends as the caller. */
export async function postMessage(tx: Tx, ctx: Context, draft: Draft): Promise<Message> {
  requireStorableSize("body", draft.body);
  const { caller } = ctx;
  const senderId = mailboxOf(caller);
  const here = await whereabouts(tx, ctx);
  const parent = draft.inReplyTo ? await getOwnMessage(tx, senderId, draft.inReplyTo) : null;
  const direct = isBroadcast(draft.to) ? null : await getParty(tx, caller, draft.to, parent);
  const recipients: Party[] = direct
    ? [direct]
    : await tx.seat.findMany({
        where: {
          id: { not: senderId },
          archivedAt: null,
          projectId: draft.allProjects ? undefined : here?.project.id,
        },
      });
  const project =
    here?.project ??
    (direct?.projectId
      ? await tx.project.findUniqueOrThrow({ where: { id: direct.projectId } })
      : await ensureProject(tx, ctx, {}));

  const id = `MESSAGE:${randomUUID()}`;
  const subject = oneLine(clean(draft.subject));
  const body = clean(draft.body);
  const tags = [...new Set(draft.tags?.map(clean))];
  const toSelf = direct?.id === senderId;
  const handover = toSelf && tags.includes(HANDOVER_TAG);
  const origin = draft.originSessionId ?? (caller.kind === "seat" ? caller.sessionId : null);
  const message = await tx.message.create({
    data: {
      id,
      projectId: project.id,
      senderKind: caller.kind,
      senderId,
      senderName: caller.name,
      address: direct ? `@${direct.name}` : BROADCAST,
      subject,
      body,
      priority: draft.priority ?? "normal",
      sentAt: ctx.now(),
      threadId: draft.threadId ? await threadNamed(tx, senderId, draft.threadId) : (parent?.threadId ?? id),
      inReplyTo: parent?.id,
      tags: toJson(tags),
      refs: toJson(refsOf(draft.refs ?? [], `${subject}\n${body}`, scopeOf(ctx, project))),
      handover,
      originSessionId: origin && clean(origin),
      relatedTickets: draft.refs && toJson(draft.refs.map(clean)),
      relatedSessions: draft.relatedSessions && toJson(draft.relatedSessions.map(clean)),
      wakeSuppressed: draft.wakeSuppressed ?? handover,
      hops: await hopsOf(tx, ctx),
      taskState: draft.task && (draft.task.state ?? "Submitted"),
      taskAssigneeId: draft.task && direct?.id,
      taskExpiresAt: draft.task?.expiresAt,
    },
  });
  const recipientIds = recipients.map((recipient) => recipient.id);
  const posting = {
    ...{ body, tags, toSelf },
    priority: draft.priority ?? "normal",
    broadcast: !direct,
    isTask: draft.task !== undefined,
    wakeSuppressed: message.wakeSuppressed,
  };
  const wakeAt = wakeTimeOf(posting, message.sentAt);
  await insertRows(
    tx,
    "Delivery",
    recipientIds.map((recipientId) => ({ recipientId, messageSeq: message.seq, wakeAt })),
  );
  await orderWorkFiles(tx, ctx, message, recipientIds);
  // "I will" in a note to oneself is a plan, and nobody is waiting on it.
  const detect = !toSelf && !draft.handsOver;
  if (here) await recordCommitments(tx, ctx, message, here, { declared: draft.commitments ?? [], detect });
  if (here)
    await noteOwnLedger(
      tx,
      ctx,
      { seatId: senderId, sessionId: message.originSessionId },
      message.sentAt,
      body,
    );
  await recordMailChange(tx, ctx, recipientIds, [message]);
  return message;
}
