import { oneLine } from "@/lib/core/text";
import { insertRows } from "@/lib/db/insert";
import type { Prisma } from "@/lib/db/types";
import { BROADCAST } from "@/lib/mail/address";
import { HANDOVER_TAG } from "@/lib/mail/handover";
import { recordMailChange } from "@/lib/mail/read-state";
import { refsOf, scopeOf } from "@/lib/mail/refs";
import { clean } from "./fields";
import type { Letter } from "./letter";
import { catchUp, type MailState } from "./mail-state";
import { createOrder } from "./order";
import { type Correspondent, partiesOf } from "./parties";
import type { Intake } from "./roster";

type PartyOf = (identity: string) => Correspondent;
type Row = Prisma.MessageCreateManyInput & { sentAt: Date };

function identitiesIn({ from, to, task, receipts }: Letter): string[] {
  const named = [from, to, task?.assignee ?? from, ...receipts.map(({ identity }) => identity)];
  return named.filter((identity) => identity !== BROADCAST);
}

function stateOf({ writtenAt }: Intake, letter: Letter, partyOf: PartyOf): MailState {
  const { task, receipts } = letter;
  const deliveries = receipts
    .filter(({ identity }) => identity !== BROADCAST)
    .map(({ identity, ...times }) => ({ ...times, recipientId: partyOf(identity).id }));
  return {
    taskState: task?.state ?? null,
    taskAssigneeId: task?.assignee && task.assignee !== BROADCAST ? partyOf(task.assignee).id : null,
    retractedAt: letter.retracted ? writtenAt : null,
    originSessionId: letter.origin,
    deliveries: [...new Map(deliveries.map((one) => [one.recipientId, one])).values()],
  };
}

function rowOf({ ctx, writtenAt }: Intake, letter: Letter, partyOf: PartyOf, threadId: string): Row {
  const { id, priority, inReplyTo, tags, tickets, sessions, wakeSuppressed } = letter;
  const sender = partyOf(letter.from);
  const direct = letter.to === BROADCAST ? null : partyOf(letter.to);
  const subject = oneLine(clean(letter.subject));
  const body = clean(letter.body);
  return {
    ...{ id, subject, body, priority, threadId, inReplyTo, tags, wakeSuppressed },
    projectId: sender.project.id,
    senderKind: sender.kind,
    senderId: sender.id,
    senderName: sender.name,
    address: direct ? `@${direct.name}` : BROADCAST,
    sentAt: letter.sentAt ?? writtenAt,
    refs: refsOf(tickets, `${subject}\n${body}`, scopeOf(ctx, sender.project)),
    handover: direct?.id === sender.id && tags.includes(HANDOVER_TAG),
    relatedTickets: tickets.length > 0 ? tickets : undefined,
    relatedSessions: sessions.length > 0 ? sessions : undefined,
    taskExpiresAt: letter.task?.expiresAt ?? null,
  };
}

/** Unlike sending, this wakes nobody, orders no work file and looks for no commitment. */
async function insert(
  { tx, tally }: Intake,
  fresh: readonly { row: Row; state: MailState }[],
): Promise<void> {
  const placeOf = await createOrder(tx);
  const earlier: Row[] = [];
  const received: Prisma.DeliveryCreateManyInput[] = [];
  for (const { row, state } of fresh.toSorted((a, b) => a.row.sentAt.getTime() - b.row.sentAt.getTime())) {
    const { deliveries, ...columns } = state;
    const data = { ...row, ...columns, seq: await placeOf(row.sentAt) };
    if (data.seq !== undefined) earlier.push(data);
    const messageSeq = data.seq ?? (await tx.message.create({ data, select: { seq: true } })).seq;
    received.push(...deliveries.map((delivery) => ({ ...delivery, messageSeq })));
  }
  await insertRows(tx, "Message", earlier);
  await insertRows(tx, "Delivery", received);
  tally.messages += fresh.length;
}

/** `letters` come oldest first. `latest`: no later backup has been read. */
export async function saveLetters(
  intake: Intake,
  letters: readonly Letter[],
  { humans, latest }: { humans: readonly string[]; latest: boolean },
): Promise<void> {
  const { tx, ctx, tally } = intake;
  const partyOf = await partiesOf(intake, letters.flatMap(identitiesIn), humans);
  const ids = letters.flatMap(({ id, inReplyTo, thread }) => [id, inReplyTo ?? [], thread ?? []].flat());
  const stored = await tx.message.findMany({
    where: { id: { in: ids } },
    omit: { body: true },
    include: { deliveries: true },
  });
  const known = new Map(stored.map((message) => [message.id, message]));
  const threads = new Map(stored.map(({ id, threadId }) => [id, threadId]));
  const fresh: { row: Row; state: MailState }[] = [];
  const concerned = new Set<string>();

  for (const letter of letters) {
    const state = stateOf(intake, letter, partyOf);
    const senderId = partyOf(letter.from).id;
    const message = known.get(letter.id);
    if (!message) {
      const member = letter.thread ?? letter.inReplyTo ?? letter.id;
      const threadId = threads.get(member) ?? member;
      threads.set(letter.id, threadId);
      fresh.push({ row: rowOf(intake, letter, partyOf, threadId), state });
    } else if (await catchUp(tx, message, state, latest)) tally.updates++;
    else continue;
    for (const id of [senderId, ...state.deliveries.map(({ recipientId }) => recipientId)]) concerned.add(id);
  }
  if (fresh.length > 0) await insert(intake, fresh);
  if (concerned.size > 0) await recordMailChange(tx, ctx, [...concerned], []);
}
