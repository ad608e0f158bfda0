import { z } from "zod";
import { requireActingFor } from "@/lib/auth/permissions";
import { inBackground } from "@/lib/core/background";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { fromJson, toJson } from "@/lib/db/json";
import type { SessionHook, Tx } from "@/lib/db/types";
import type { Moment } from "@/lib/harnesses/hook-dialect";
import { markDelivered } from "@/lib/mail/read-state";
import { markRecoveryDelivered } from "@/lib/recovery/deliver";
import { followUp } from "@/lib/recovery/follow-up";
import { liveSince } from "@/lib/seats/presence";
import { findHooked, type HookedSession } from "./bind";
import { type Answer, receiptSchema } from "./protocol";

export interface Effects extends Partial<Pick<SessionHook, "toldLevel" | "toldMail" | "toldAction">> {
  recoveryId?: string;
  /** The messages whose whole bodies it holds. */
  mailRead?: number[];
  correction?: string;
}

/** An answer that has gone out. A hook that gave up on it sends no receipt, and the session is told again. */
interface Telling extends Effects {
  receipt?: string;
  moment?: Moment;
  at?: number;
}

/** Parallel tool calls start their hooks together, and only one of them may carry the news. */
const RECEIPT_AWAITED_MS = 2000;

function tellingOf(hook: SessionHook | null): Telling {
  return (hook && fromJson<Telling | null>(hook.telling)) ?? {};
}

/**
 * Whether another hook of the session may still be passing an answer on. A start voids that answer. So does a
 * prompt, for news of the turn before, which must have gone to a hook that had given up.
 */
export function awaitsReceipt(hook: SessionHook | null, moment: Moment, now: Date): boolean {
  const earlier = tellingOf(hook);
  // While a brief is owed, a twin of this prompt's hook would be carrying the brief, not news.
  const ofTurnBefore = earlier.moment !== "prompt" || Boolean(hook?.briefOwed);
  const abandoned = moment === "prompt" && ofTurnBefore && earlier.recoveryId === undefined;
  return moment !== "start" && !abandoned && now.getTime() - (earlier.at ?? 0) < RECEIPT_AWAITED_MS;
}

/** True when another hook's receipt has come in since `seen`, so that the session may know all this already. */
function isOvertaken(seen: SessionHook, now: SessionHook, { recoveryId, correction }: Effects): boolean {
  return (
    seen.toldMail !== now.toldMail ||
    seen.toldAction !== now.toldAction ||
    seen.toldLevel !== now.toldLevel ||
    (recoveryId !== undefined && seen.briefOwed !== now.briefOwed) ||
    (correction !== undefined && correction !== now.correction)
  );
}

/** `seen` is the state from which the text was composed. */
export function tell(
  ctx: Context,
  seen: SessionHook,
  { text, effects }: { text: string; effects: Effects },
  moment: Moment,
): Promise<Answer> {
  const receipt = crypto.randomUUID();
  return ctx.store.write(async (tx) => {
    const where = { sessionId: seen.sessionId };
    const hook = await tx.sessionHook.findUniqueOrThrow({ where });
    if (awaitsReceipt(hook, moment, ctx.now()) || (moment !== "start" && isOvertaken(seen, hook, effects)))
      return {};
    await tx.sessionHook.update({
      where,
      data: { telling: toJson({ ...effects, receipt, moment, at: ctx.now().getTime() }) },
    });
    return { telling: { text, receipt, hasBrief: effects.recoveryId !== undefined } };
  });
}

/** Mail is the seat's. While it has another agent running, a redirect stays unread until that one has it too. */
async function toldToAll(
  tx: Tx,
  ctx: Context,
  { id, seatId }: HookedSession,
  seqs: number[],
): Promise<number[]> {
  const live = {
    seatId,
    id: { not: id },
    activity: { not: "ended" },
    lastActivityAt: { gt: liveSince(ctx.now()) },
  };
  const { _min } = await tx.sessionHook.aggregate({ where: { session: live }, _min: { toldMail: true } });
  return seqs.filter((seq) => seq <= (_min.toldMail ?? seq));
}

async function takeEffect(tx: Tx, ctx: Context, session: HookedSession, effects: Effects): Promise<void> {
  const { toldLevel, toldMail, toldAction, recoveryId, mailRead = [], correction } = effects;
  const corrected = recoveryId !== undefined || correction === session.hook?.correction;
  await tx.sessionHook.update({
    where: { sessionId: session.id },
    data: {
      telling: {},
      toldLevel,
      toldMail,
      toldAction,
      ...(corrected && { correction: null }),
      ...(recoveryId && { briefOwed: null, freshBriefId: recoveryId }),
    },
  });
  if (recoveryId) await markRecoveryDelivered(tx, ctx, recoveryId);
  if (mailRead.length > 0)
    await markDelivered(tx, ctx, session.seatId, await toldToAll(tx, ctx, session, mailRead));
}

async function keepCorrection(ctx: Context, sessionId: string, recoveryId: string): Promise<void> {
  const correction = await followUp(ctx, recoveryId);
  if (correction)
    await ctx.store.write((tx) => tx.sessionHook.update({ where: { sessionId }, data: { correction } }));
}

export const confirmTelling = defineOperation({
  name: "hooks.confirm",
  summary: "A hook has passed an answer on to its harness. Only now is any of it delivered or read.",
  allow: ["machine", "seat"],
  input: receiptSchema,
  output: z.object({ confirmed: z.boolean() }),
  async run(ctx, input) {
    const confirmed = await ctx.store.write(async (tx) => {
      const session = await findHooked(tx, input);
      if (!session) return null;
      requireActingFor(ctx.caller, session.seat);
      const telling = tellingOf(session.hook);
      if (telling.receipt !== input.receipt) return null;
      await takeEffect(tx, ctx, session, telling);
      return { sessionId: session.id, recoveryId: telling.recoveryId };
    });
    if (confirmed?.recoveryId) {
      // A hook does not wait for GitHub.
      inBackground("follow a brief up", keepCorrection(ctx, confirmed.sessionId, confirmed.recoveryId));
    }
    return { confirmed: confirmed !== null };
  },
});
