import { isBriefed, isInstructed } from "@/lib/actions/queue";
import { queueOf } from "@/lib/actions/session-queue";
import type { Context } from "@/lib/core/context";
import type { Action } from "@/lib/db/types";
import { handoverWaiting } from "@/lib/mail/handover";
import type { Injection } from "@/lib/recovery/inject";
import { isLive } from "@/lib/seats/presence";
import type { HeardSession } from "./heard";
import type { Report } from "./protocol";

export interface Asked {
  action: Action;
  /** The session whose state its brief rebuilds. Null for an action that comes as an instruction. */
  subject: string | null;
}

export interface DueBrief {
  occasion: Injection["occasion"];
  /** The session whose state it rebuilds. */
  sessionId: string;
  /** The last queued action that it answers. */
  actionSeq: number;
}

/** A resumed session does not need again the brief that its transcript shows as the last thing it was given. */
const STILL_FRESH_MS = 15 * 60_000;

async function holdsFreshBrief(ctx: Context, { hook }: HeardSession): Promise<boolean> {
  if (!hook.freshBriefId) return false;
  const since = new Date(ctx.now().getTime() - STILL_FRESH_MS);
  const where = { id: hook.freshBriefId, confirmedAt: { not: null }, at: { gt: since } };
  return (await ctx.store.read.recovery.count({ where })) > 0;
}

/** A recovery that was asked for one session goes to another only once that one is gone. Null if it waits. */
async function subjectOf(ctx: Context, session: HeardSession, action: Action): Promise<string | null> {
  const db = ctx.store.read;
  const asked = await db.recovery.findUnique({
    where: { id: action.recoveryId ?? "" },
    select: { sessionId: true },
  });
  if (!asked?.sessionId || asked.sessionId === session.externalId) return session.externalId;
  const other = await db.session.findFirst({
    where: { seatId: session.seatId, externalId: asked.sessionId },
  });
  if (other && isLive(other, ctx.now())) return null;
  // An agent with work of its own is not handed a predecessor's.
  const begun = await db.memory.count({
    where: { seatId: session.seatId, sessionId: session.externalId, open: false },
  });
  return begun > 0 ? session.externalId : asked.sessionId;
}

/** The actions that this session is to be told of next, in order. A recovery that waits for another is left out. */
export async function askedOf(ctx: Context, session: HeardSession): Promise<Asked[]> {
  const { ahead } = await queueOf(ctx.store.read, ctx, session.seatId, session.externalId);
  const asked: Asked[] = [];
  for (const action of ahead) {
    if (isInstructed(action)) asked.push({ action, subject: null });
    // A delegation that did not fit its brief stays queued, and is not told twice.
    if (!isBriefed(action) || action.seq <= session.hook.toldAction) continue;
    const subject = await subjectOf(ctx, session, action);
    if (subject) asked.push({ action, subject });
  }
  return asked;
}

/** One brief answers all those at the head of the queue that call for one. */
function requested(asked: readonly Asked[]): DueBrief | null {
  const end = asked.findIndex(({ subject }) => subject === null);
  const last = asked[(end < 0 ? asked.length : end) - 1];
  if (!last?.subject) return null;
  const { action, subject } = last;
  return {
    occasion: action.kind === "delegate" ? "delegation" : "request",
    sessionId: subject,
    actionSeq: action.seq,
  };
}

/** Whether this moment calls for a brief, and why. */
export async function dueBrief(
  ctx: Context,
  session: HeardSession,
  { moment }: Report,
  queue: readonly Asked[],
): Promise<DueBrief | null> {
  const { hook, seatId, externalId: sessionId } = session;
  const asked = requested(queue);
  const own = { sessionId, actionSeq: asked?.actionSeq ?? hook.toldAction };
  // Only a request is worth holding up a stop for.
  if (moment === "stop") return asked;
  if (hook.briefOwed === "compaction") return { ...own, occasion: "compaction" };
  if (hook.briefOwed === "resume")
    return (await holdsFreshBrief(ctx, session)) ? asked : { ...own, occasion: "resume" };
  const starting = moment === "start" || (moment === "prompt" && hook.briefOwed === "start");
  if (asked || !starting) return asked;
  return (await handoverWaiting(ctx.store.read, seatId, sessionId, ctx.now()))
    ? { ...own, occasion: "start" }
    : null;
}
