import { queuedFor } from "@/lib/actions/open";
import type { Context } from "@/lib/core/context";
import type { Action } from "@/lib/db/types";
import { handoverWaiting } from "@/lib/mail/handover";
import type { Injection } from "@/lib/recovery/inject";
import { isLive } from "@/lib/seats/presence";
import type { HeardSession } from "./heard";
import type { Report } from "./protocol";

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

async function requested(ctx: Context, session: HeardSession): Promise<DueBrief | null> {
  const queued = (await queuedFor(ctx.store.read, session.seatId)).filter(
    ({ seq }) => seq > session.hook.toldAction,
  );
  for (const action of queued.toReversed()) {
    const sessionId = await subjectOf(ctx, session, action);
    if (sessionId)
      return {
        occasion: action.kind === "delegate" ? "delegation" : "request",
        sessionId,
        actionSeq: action.seq,
      };
  }
  return null;
}

/** Whether this moment calls for a brief, and why. */
export async function dueBrief(
  ctx: Context,
  session: HeardSession,
  { moment }: Report,
): Promise<DueBrief | null> {
  const { hook, seatId, externalId: sessionId } = session;
  const asked = await requested(ctx, session);
  const own = { sessionId, actionSeq: asked?.actionSeq ?? hook.toldAction };
  // Only a request is worth holding up a stop for.
  if (moment === "stop") return asked;
  if (hook.briefOwed === "compaction") return { ...own, occasion: "compaction" };
  if (hook.briefOwed === "resume")
    return (await holdsFreshBrief(ctx, session)) ? asked : { ...own, occasion: "resume" };
  if (asked || moment !== "start") return asked;
  return (await handoverWaiting(ctx.store.read, seatId, sessionId, ctx.now()))
    ? { ...own, occasion: "start" }
    : null;
}
