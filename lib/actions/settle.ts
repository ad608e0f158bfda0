import type { Watch } from "@/lib/changes/alarm";
import type { Context } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import type { Reader, Tx } from "@/lib/db/types";
import { recordMessageChange } from "@/lib/mail/read-state";
import { presenceOf } from "@/lib/seats/presence";
import { settleOverdueOrders } from "@/lib/wake/overdue";
import { fallBackOnRecord } from "./checkpoint";
import { boundaryObserved, isOvertaken } from "./compaction";
import { deadlineOf } from "./deadline";
import { OPEN_STATES } from "./open";
import { type ActionWithSeats, WITH_SEATS } from "./present";
import { advanceActions } from "./progress";

/** A boundary that comes this soon after the wait has ended still counts. */
const LATE_BOUNDARY_MS = 10 * 60_000;
/** Another hook may yet take up a turn that has just ended. */
const TURN_SETTLES_MS = 1000;
const WATCHFUL_REST_MS = 1000;
const IDLE_REST_MS = 30_000;

/** An agent whose transcript is not seen marks the end of a turn by saving a memory. */
async function hasEndedTurn(
  db: Reader,
  { seatId, sessionId, deliveredAt }: ActionWithSeats,
  now: Date,
): Promise<boolean> {
  if (!deliveredAt) return false;
  const session = await db.session.findFirst({
    where: { seatId, role: "main", externalId: sessionId ?? undefined },
    select: { activity: true, lastActivityAt: true },
    orderBy: { lastActivityAt: "desc" },
  });
  if (!session) return (await db.memory.count({ where: { seatId, at: { gt: deliveredAt } } })) > 0;
  const quietMs = now.getTime() - session.lastActivityAt.getTime();
  const over = ["idle", "offline"].includes(presenceOf(session, now));
  return over && session.lastActivityAt > deliveredAt && quietMs >= TURN_SETTLES_MS;
}

async function expire(
  tx: Tx,
  ctx: Context,
  { id, kind, state, messageId, target }: ActionWithSeats,
): Promise<void> {
  if (kind === "compact" && state === "delivered") return advanceActions(tx, ctx, { id }, "not-observed");
  const unanswered = state === "delivered" && kind !== "delegate";
  await advanceActions(
    tx,
    ctx,
    { id },
    "expired",
    unanswered ? `It reached ${target.name}, which never confirmed it.` : undefined,
  );
  const task = await tx.message.findFirst({
    where: { id: messageId ?? "", taskState: "Submitted" },
    include: { deliveries: true },
  });
  if (!task) return;
  await tx.message.update({ where: { seq: task.seq }, data: { taskState: "Expired" } });
  await recordMessageChange(tx, ctx, task);
}

async function settle(ctx: Context, action: ActionWithSeats): Promise<void> {
  const { id, kind, state, stage } = action;
  const db = ctx.store.read;
  const now = ctx.now();
  const overdue = (deadlineOf(action)?.getTime() ?? Infinity) <= now.getTime();
  const ifUnchanged = (change: (tx: Tx) => Promise<void>): Promise<void> =>
    ctx.store.write(async (tx) => {
      if ((await tx.action.count({ where: { id, state, stage } })) > 0) await change(tx);
    });

  if (kind === "checkpoint") {
    if (overdue || (await hasEndedTurn(db, action, now))) await fallBackOnRecord(ctx, action);
    return;
  }
  if (kind === "compact" && state === "queued" && stage === null && (await isOvertaken(db, action))) {
    const detail = "Its transcript shows a compaction since this was asked for, so no other was made.";
    return ifUnchanged(async (tx) => {
      await advanceActions(tx, ctx, { id }, "done", detail);
      await tx.action.update({ where: { id }, data: { deliveredAt: null } });
    });
  }
  const finished =
    (kind === "refresh" && (await hasEndedTurn(db, action, now))) ||
    (kind === "compact" && state !== "queued" && (await boundaryObserved(db, action)));
  const beingSent = kind === "compact" && state === "queued" && stage !== null;
  if (finished) await ifUnchanged((tx) => advanceActions(tx, ctx, { id }, "done"));
  else if (overdue && !beingSent) await ifUnchanged((tx) => expire(tx, ctx, action));
}

/** Finishes the actions and wakes that have been seen through or have run out of time. Returns when to look again. */
export async function settleActions(ctx: Context): Promise<number> {
  const waking = await settleOverdueOrders(ctx);
  const now = ctx.now().getTime();
  const late = {
    state: "not-observed",
    kind: "compact",
    finishedAt: { gt: new Date(now - LATE_BOUNDARY_MS) },
  };
  const open = await ctx.store.read.action.findMany({
    where: { OR: [{ state: { in: OPEN_STATES } }, late] },
    include: WITH_SEATS,
    // A compaction that has been overtaken must be settled before the one ahead of it lets it go.
    orderBy: { seq: "desc" },
  });
  for (const action of open) {
    await settle(ctx, action).catch((error: unknown) =>
      log.warn({ err: error, action: action.id }, "cannot settle an action"),
    );
  }
  const watchful =
    waking ||
    open.some(({ kind, state }) => state === "delivered" && ["refresh", "checkpoint"].includes(kind));
  const untilDeadlines = open.map((action) => (deadlineOf(action)?.getTime() ?? Infinity) - now);
  return Math.max(WATCHFUL_REST_MS, Math.min(watchful ? 0 : IDLE_REST_MS, ...untilDeadlines));
}

export function settling(ctx: Context): Watch {
  return {
    what: "settle actions",
    concerns: ({ topic }) => topic === "action" || topic === "seat" || topic === "memory",
    run: () => settleActions(ctx),
  };
}
