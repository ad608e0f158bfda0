import { hasRole } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import type { Commitment, Delivery, Reader, WorkFile } from "@/lib/db/types";
import { FORGETFUL } from "@/lib/work-files/paths";
import { mailboxOf } from "../address";
import { deliveryTo, type MessageWithDeliveries } from "../find";
import { bodyOf, subjectOf } from "../present";
import { movesOpenTo, rolesOf, taskStateOf } from "../task-rules";
import { prioritySchema } from "../views";
import { seesAllMail } from "./scope";
import type { PartyView, RecipientView, ThreadMessage } from "./views";

type FullMessage = MessageWithDeliveries & { commitments: Commitment[]; workFiles: WorkFile[] };

/** By id. `filesOn` is the machine of a seat that is given work files. */
type Directory = Map<string, PartyView & { filesOn?: string }>;

async function readDirectory(db: Reader): Promise<Directory> {
  const directory: Directory = new Map();
  const select = { id: true, name: true };
  for (const person of await db.person.findMany({ select })) {
    directory.set(person.id, { ...person, kind: "person" });
  }
  for (const { id, name, host, harness } of await db.seat.findMany({
    select: { ...select, host: true, harness: true },
  })) {
    directory.set(id, {
      id,
      name,
      kind: "seat",
      filesOn: FORGETFUL.harness.in.includes(harness) ? host : undefined,
    });
  }
  return directory;
}

function presentRecipient(message: FullMessage, delivery: Delivery, directory: Directory): RecipientView {
  const { recipientId: id, listedAt, readAt, archivedAt } = delivery;
  // A script is in no roster, and is only ever written to directly.
  const { filesOn, ...party } = directory.get(id) ?? { id, name: message.address.slice(1), kind: "script" };
  return {
    ...party,
    state: readAt ? "read" : listedAt ? "listed" : "unseen",
    at: (readAt ?? listedAt)?.toISOString() ?? null,
    archived: archivedAt !== null,
    workFile: message.workFiles.find(({ host }) => host === filesOn)?.path ?? null,
  };
}

function presentTask(ctx: Context, message: FullMessage, directory: Directory): ThreadMessage["task"] {
  const { caller } = ctx;
  const state = taskStateOf(message, ctx.now());
  if (!state) return null;
  const { taskAssigneeId: assigneeId } = message;
  const mayMove = caller.kind === "seat" || hasRole(caller, "operator");
  return {
    state,
    assignee: assigneeId && (directory.get(assigneeId)?.name ?? message.address.slice(1)),
    expiresAt: message.taskExpiresAt?.toISOString() ?? null,
    moves: mayMove ? [...new Set(movesOpenTo(rolesOf(message, mailboxOf(caller)), state))] : [],
  };
}

function presentCommitment(commitment: Commitment): ThreadMessage["commitments"][number] {
  const { id, kind, text, ref, detected, resolvedAt, resolution } = commitment;
  return { id, kind, text, ref, detected, resolvedAt: resolvedAt?.toISOString() ?? null, resolution };
}

export async function presentMessages(
  ctx: Context,
  messages: readonly FullMessage[],
): Promise<ThreadMessage[]> {
  const directory = await readDirectory(ctx.store.read);
  const mailbox = mailboxOf(ctx.caller);
  return messages.map((message) => {
    const own = deliveryTo(message, mailbox);
    const sent = message.senderId === mailbox;
    const retracted = message.retractedAt !== null;
    const archived = Boolean(own?.archivedAt);
    const shown = own && !sent && !seesAllMail(ctx.caller) ? [own] : message.deliveries;
    return {
      id: message.id,
      threadId: message.threadId,
      from: {
        id: message.senderId,
        name: directory.get(message.senderId)?.name ?? message.senderName,
        kind: message.senderKind,
      },
      to: message.address,
      subject: subjectOf(message),
      body: bodyOf(message),
      priority: prioritySchema.parse(message.priority),
      sentAt: message.sentAt.toISOString(),
      quiet: message.wakeSuppressed,
      handover: message.handover,
      retracted,
      recipients: shown
        .map((delivery) => presentRecipient(message, delivery, directory))
        .sort((a, b) => a.name.localeCompare(b.name)),
      task: presentTask(ctx, message, directory),
      // A commitment repeats words of its message.
      commitments: retracted ? [] : message.commitments.map(presentCommitment),
      mine: {
        sent,
        received: own !== undefined,
        unread: own?.readAt === null && !archived && !retracted && !message.handover,
        archived,
      },
    };
  });
}
