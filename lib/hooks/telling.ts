import { z } from "zod";
import { advanceActions } from "@/lib/actions/progress";
import { requireActingFor } from "@/lib/auth/permissions";
import { recordChange } from "@/lib/changes/record";
import { inBackground } from "@/lib/core/background";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { toJson } from "@/lib/db/json";
import type { SessionHook, Tx } from "@/lib/db/types";
import type { Moment } from "@/lib/harnesses/hook-dialect";
import { markDelivered } from "@/lib/mail/read-state";
import { markRecoveryDelivered } from "@/lib/recovery/deliver";
import { followUp } from "@/lib/recovery/follow-up";
import { noteOpened } from "@/lib/recovery/opened";
import { liveSince } from "@/lib/seats/presence";
import { findHooked, type HookedSession } from "./bind";
import { type Answer, receiptSchema } from "./protocol";
import { awaitsReceipt, type Telling, tellingOf } from "./receipt-wait";

export interface Effects extends Partial<Pick<SessionHook, "toldLevel" | "toldMail" | "toldAction">> {
  recoveryId?: string;
  /** The messages whose whole bodies it holds. */
  mailRead?: number[];
  /** More of them, which are read even if another session of the seat has not been told of them. */
  mailOpened?: number[];
  correction?: string;
  /** The action whose instruction it holds. */
  actionId?: string;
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
    const { actionId: id } = effects;
    if (id && (await tx.action.count({ where: { id, state: "queued" } })) === 0) return {};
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

async function markTold(
  tx: Tx,
  ctx: Context,
  session: HookedSession,
  { mailRead = [], mailOpened = [] }: Effects,
): Promise<void> {
  const read = [...mailOpened, ...(mailRead.length > 0 ? await toldToAll(tx, ctx, session, mailRead) : [])];
  if (read.length === 0) return;
  await markDelivered(tx, ctx, session.seatId, read);
  const tasks = await tx.message.findMany({
    where: { seq: { in: read }, taskAssigneeId: session.seatId },
    select: { id: true },
  });
  for (const { id } of tasks) await noteOpened(tx, ctx, session.seatId, id);
}

/** A receipt that has lain in the spool for longer says nothing of what the session is doing now. */
const FRESH_RECEIPT_MS = 10_000;

/** What is told at a stop holds it up, so the turn goes on. */
function goesOn({ moment, at = 0 }: Telling, now: Date): boolean {
  return moment === "stop" && now.getTime() - at < FRESH_RECEIPT_MS;
}

async function takeEffect(tx: Tx, ctx: Context, session: HookedSession, telling: Telling): Promise<void> {
  const { toldLevel, toldMail, toldAction, recoveryId, actionId, correction } = telling;
  const resumed = goesOn(telling, ctx.now()) ? { activity: "working" } : null;
  const corrected = recoveryId !== undefined || correction === session.hook?.correction;
  await tx.sessionHook.update({
    where: { sessionId: session.id },
    data: {
      telling: {},
      toldLevel,
      toldMail,
      toldAction,
      ...(resumed && { ...resumed, activityAt: ctx.now() }),
      ...(corrected && { correction: null }),
      ...(recoveryId && { briefOwed: null, freshBriefId: recoveryId }),
    },
  });
  if (recoveryId) await markRecoveryDelivered(tx, ctx, recoveryId);
  if (actionId) await advanceActions(tx, ctx, { id: actionId }, "delivered");
  await markTold(tx, ctx, session, telling);
  if (!resumed) return;
  await tx.session.update({ where: { id: session.id }, data: resumed, select: { id: true } });
  await recordChange(tx, ctx, "seat", session.seatId);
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
