import { instructionFor } from "@/lib/actions/instruction";
import { heldAfter } from "@/lib/actions/session-queue";
import type { Context } from "@/lib/core/context";
import { plural } from "@/lib/core/text";
import type { Action } from "@/lib/db/types";
import { unreadCounts } from "@/lib/mail/unread";
import { prepareInjection } from "@/lib/recovery/inject";
import { mailNews } from "@/lib/recovery/mail-news";
import { assessmentOf } from "@/lib/seats/seat-health";
import { redactText } from "@/lib/transcripts/redact";
import { isForMail, wakeLetters } from "@/lib/wake/letters";
import type { DueBrief } from "./due-brief";
import type { HeardSession } from "./heard";
import { isWorse, levelNotice, levelToTell } from "./level-notice";
import type { Report } from "./protocol";
import { requiredSupply } from "./required";
import type { Snapshot } from "./snapshot-model";
import type { Effects } from "./telling";

/** A piece of what a session is told, and what follows from its having been told. */
export interface Piece {
  text: string;
  effects: Effects;
  /** It cannot wait for the next turn, so it holds up a stop. */
  urgent?: boolean;
}

const GAP = "\n\n";
/** Of a budget that they share with a brief or with news. */
const REQUIRED_SHARE = 0.25;

export function joinPieces(pieces: readonly Piece[]): Piece {
  return {
    text: pieces.map(({ text }) => text).join(GAP),
    effects: Object.assign({}, ...pieces.map(({ effects }) => effects)),
  };
}

function roomBeside(pieces: readonly Piece[], budget: number): number {
  return pieces.reduce((room, { text }) => room - Buffer.byteLength(text + GAP), budget);
}

function warning(session: HeardSession): Piece[] {
  const health = assessmentOf(session);
  const toldLevel = levelToTell(health, session.hook.toldLevel);
  if (!health || !isWorse(toldLevel, session.hook.toldLevel)) return [];
  return [{ text: levelNotice(health), effects: { toldLevel }, urgent: toldLevel === "red" }];
}

async function lastMailSeq(ctx: Context, { seatId, externalId }: HeardSession): Promise<number> {
  const db = ctx.store.read;
  const { _max } = await db.delivery.aggregate({
    where: { recipientId: seatId, messageSeq: { lte: await heldAfter(db, ctx, seatId, externalId) } },
    _max: { messageSeq: true },
  });
  return _max.messageSeq ?? 0;
}

export async function briefPieces(
  ctx: Context,
  session: HeardSession,
  report: Report,
  due: DueBrief,
): Promise<Piece[]> {
  // Right after a compaction, the stored level is still the one from before it.
  const beside = due.occasion === "compaction" ? [] : warning(session);
  const supply = await requiredSupply(ctx, session, report, {
    compacted: due.occasion === "compaction",
    room: report.budget * REQUIRED_SHARE,
  });
  if (supply) beside.push({ text: supply.text, effects: {} });
  // Read first: mail that comes while the checks run is then still news.
  const toldMail = await lastMailSeq(ctx, session);
  const { id, brief } = await prepareInjection(
    ctx,
    { seatId: session.seatId, sessionId: due.sessionId },
    {
      occasion: due.occasion,
      supplied: supply?.supplied,
      snapshot: snapshotOf(report),
      budget: roomBeside(beside, report.budget),
    },
  );
  return [{ text: brief, effects: { recoveryId: id, toldMail, toldAction: due.actionSeq } }, ...beside];
}

/** For a fresh start, which must not be steered back to earlier work. */
async function pointerPieces(
  ctx: Context,
  { seat, seatId, externalId, hook }: HeardSession,
  budget: number,
): Promise<Piece[]> {
  const unread = (await unreadCounts(ctx.store.read, [seatId])).get(seatId) ?? 0;
  const news = await mailNews(ctx, { seatId, sessionId: externalId }, hook.toldMail, budget);
  const text = [
    `Watchbill: you are the seat ${seat.name}, with ${unread > 0 ? `${plural(unread, "unread message")} (list_messages)` : "no unread mail"}.`,
    "Call recover_context only if you are asked to continue earlier work.",
  ].join("\n");
  // The count stands for the notice. A redirect is still delivered, with the first prompt.
  return [{ text, effects: news && !news.hasRedirect ? { toldMail: news.lastSeq } : {} }];
}

/** The pointer, and the seat's required files in up to `share` of the budget. */
export async function startPieces(
  ctx: Context,
  session: HeardSession,
  report: Report,
  share: number = 1,
): Promise<Piece[]> {
  const pointer = await pointerPieces(ctx, session, report.budget);
  const room = roomBeside(pointer, report.budget) * share;
  const supply = await requiredSupply(ctx, session, report, { compacted: false, room });
  return supply ? [...pointer, { text: supply.text, effects: {} }] : pointer;
}

async function mailPieces(
  ctx: Context,
  session: HeardSession,
  wakeId: string | undefined,
  room: number,
): Promise<Piece[]> {
  const { hook, seatId, externalId: sessionId } = session;
  const forMail = wakeId !== undefined && (await isForMail(ctx.store.read, wakeId));
  const letters = forMail ? await wakeLetters(ctx, { seatId, sessionId }, hook.toldMail, room) : null;
  if (letters) {
    const { text, lastSeq, redirects, others } = letters;
    return [{ text, effects: { toldMail: lastSeq, mailRead: redirects, mailOpened: others } }];
  }
  const news = await mailNews(ctx, { seatId, sessionId }, hook.toldMail, room);
  if (!news) return [];
  return [
    {
      text: news.text,
      effects: { toldMail: news.lastSeq, mailRead: news.delivered },
      urgent: news.hasRedirect,
    },
  ];
}

/** An instruction leaves this much for the mail, which has at least to be counted. */
const MAIL_ROOM = 600;

/** Empty on an ordinary turn. `action` is the next in its queue, if that comes as an instruction. */
export async function newsPieces(
  ctx: Context,
  session: HeardSession,
  { budget, wakeId }: Report,
  action: Action | null,
): Promise<Piece[]> {
  const { correction } = session.hook;
  const pieces: Piece[] = [
    ...(correction ? [{ text: correction, effects: { correction } }] : []),
    ...warning(session),
  ];
  if (action) {
    const text = await instructionFor(ctx, action, roomBeside(pieces, budget) - MAIL_ROOM);
    pieces.push({ text, effects: { actionId: action.id }, urgent: true });
  }
  return [...(await mailPieces(ctx, session, wakeId, roomBeside(pieces, budget))), ...pieces];
}

/** For the first turn of a session that could be told nothing at its start. Mail is left to the news. */
export async function latePointerPieces(
  ctx: Context,
  session: HeardSession,
  report: Report,
  action: Action | null,
): Promise<Piece[]> {
  const pointer = (await startPieces(ctx, session, report, 2 * REQUIRED_SHARE)).map(({ text }) => ({
    text,
    effects: {},
  }));
  const budget = roomBeside(pointer, report.budget);
  return [...pointer, ...(await newsPieces(ctx, session, { ...report, budget }, action))];
}

/** It may be older than the team's rules, or from a machine that does not have them. */
function snapshotOf({ snapshot }: Report): Snapshot | null {
  if (!snapshot) return null;
  return {
    ...snapshot,
    messages: snapshot.messages.map(({ role, text }) => ({ role, text: redactText(text) })),
  };
}
