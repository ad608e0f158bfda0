import { advanceActions, recordActionChange } from "@/lib/actions/progress";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { clip, oneLine, storable } from "@/lib/core/text";
import type { Action, Dispatch, SeatWake, Tx } from "@/lib/db/types";
import { redactText } from "@/lib/transcripts/redact";
import { UNDER_WAY } from "./facts";
import type { Outcome } from "./protocol";
import { ROUTE_LABELS, type Route } from "./routes";

/** After the first failure, the second, and so on. The last goes on repeating. */
const BACK_OFF_MS = [2000, 8000, 30_000, 120_000, 300_000];
const BUSY_RETRY_MS = 3000;
const MAX_DETAIL_LENGTH = 300;

async function noteOnSeat(tx: Tx, ctx: Context, seatId: string, update: Partial<SeatWake>): Promise<void> {
  await tx.seatWake.upsert({ where: { seatId }, create: { ...update, seatId }, update });
  await recordChange(tx, ctx, "seat", seatId);
}

function obstacle({ now }: Context, detail: string, retryMs: number): Partial<SeatWake> {
  return { obstacle: detail, obstacleAt: now(), retryAt: new Date(now().getTime() + retryMs) };
}

async function close(
  tx: Tx,
  ctx: Context,
  { id }: Dispatch,
  state: "delivered" | "failed",
  detail?: string,
): Promise<Action | null> {
  const { actionSeq } = await tx.dispatch.update({
    where: { id },
    data: { state, detail, finishedAt: ctx.now() },
  });
  return tx.action.findUnique({ where: { seq: actionSeq } });
}

/** The wake's turn has begun, or its webhook has accepted it. */
export async function noteWoken(tx: Tx, ctx: Context, wake: Dispatch): Promise<void> {
  const { seatId, route, hops, mailSeq } = wake;
  const action = await close(tx, ctx, wake, "delivered");
  await tx.delivery.updateMany({
    where: { recipientId: seatId, messageSeq: { lte: mailSeq }, wakeAt: { not: null } },
    data: { wakeAt: null },
  });
  const sound = { failures: 0, obstacle: null, obstacleAt: null, retryAt: null };
  await noteOnSeat(tx, ctx, seatId, { ...sound, deliveredAt: ctx.now(), deliveredBy: route, hops: hops + 1 });
  if (!action) return;
  await tx.action.update({ where: { seq: action.seq }, data: { wokenAt: ctx.now() } });
  await recordActionChange(tx, ctx, action);
  if (action.kind !== "wake") return;
  const how =
    route === "webhook"
      ? "The webhook accepted the wake."
      : `A turn began, through ${ROUTE_LABELS[route as Route]}.`;
  await advanceActions(tx, ctx, { id: action.id }, "done", how);
}

/** A test shows its first result. A compaction is not tried twice, since the first may have got through. */
export async function noteFailed(tx: Tx, ctx: Context, dispatch: Dispatch, detail: string): Promise<void> {
  const { seatId, kind } = dispatch;
  const action = await close(tx, ctx, dispatch, "failed", detail);
  if (action && (kind === "compact" || action.kind === "wake"))
    await advanceActions(tx, ctx, { id: action.id }, "failed", detail);
  if (kind === "compact") return;
  const failures = ((await tx.seatWake.findUnique({ where: { seatId } }))?.failures ?? 0) + 1;
  const retryMs = BACK_OFF_MS[Math.min(failures, BACK_OFF_MS.length) - 1] ?? 0;
  await noteOnSeat(tx, ctx, seatId, { failures, ...obstacle(ctx, detail, retryMs) });
}

export async function noteCompactionSent(tx: Tx, ctx: Context, dispatch: Dispatch): Promise<void> {
  const action = await close(tx, ctx, dispatch, "delivered");
  if (action) await advanceActions(tx, ctx, { id: action.id }, "delivered");
  await recordChange(tx, ctx, "seat", dispatch.seatId);
}

/** Nothing was sent, so it is as if the order had not been taken. */
async function withdraw(
  tx: Tx,
  ctx: Context,
  { id, kind, actionSeq }: Dispatch,
  detail: string,
): Promise<void> {
  await tx.dispatch.delete({ where: { id } });
  const action = await tx.action.findFirst({ where: { seq: actionSeq, state: "queued" } });
  if (!action) return;
  await tx.action.update({
    where: { seq: actionSeq },
    data: { detail, ...(kind === "compact" && { stage: null }) },
  });
  await recordActionChange(tx, ctx, action);
}

async function forgetRoute(tx: Tx, { sessionId, route }: Dispatch): Promise<void> {
  const hook = await tx.sessionHook.findUnique({ where: { sessionId: sessionId ?? "" } });
  if (!hook?.routes) return;
  const routes = hook.routes
    .split(" ")
    .filter((other) => other !== route)
    .join(" ");
  await tx.sessionHook.update({ where: { sessionId: hook.sessionId }, data: { routes } });
}

function sentence({ route }: Dispatch, { result, detail }: Outcome): string {
  const label = ROUTE_LABELS[route as Route];
  const usual = result === "busy" ? "Its terminal is in use." : `It could not be reached through ${label}.`;
  return clip(oneLine(redactText(storable(detail || usual))), MAX_DETAIL_LENGTH).replace(/(?<![.!?…])$/, ".");
}

/** Does nothing for an order that has been settled meanwhile: a quick turn is heard before its wake is reported. */
export function reportOutcome(ctx: Context, id: string, outcome: Outcome): Promise<void> {
  return ctx.store.write(async (tx) => {
    const dispatch = await tx.dispatch.findFirst({ where: { id, state: { in: UNDER_WAY } } });
    if (!dispatch) return;
    const { seatId, kind, route } = dispatch;
    const detail = sentence(dispatch, outcome);
    switch (outcome.result) {
      case "sent":
        if (kind === "compact") return noteCompactionSent(tx, ctx, dispatch);
        if (route === "webhook") return noteWoken(tx, ctx, dispatch);
        await tx.dispatch.update({ where: { id }, data: { state: "sent" } });
        return;
      case "busy":
        await withdraw(tx, ctx, dispatch, detail);
        return noteOnSeat(tx, ctx, seatId, obstacle(ctx, detail, BUSY_RETRY_MS));
      case "gone":
        await withdraw(tx, ctx, dispatch, detail);
        await forgetRoute(tx, dispatch);
        return recordChange(tx, ctx, "seat", seatId);
      case "failed":
        return noteFailed(tx, ctx, dispatch, detail);
    }
  });
}
