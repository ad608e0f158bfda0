import type { Context } from "@/lib/core/context";
import type { Dispatch, Reader, Tx } from "@/lib/db/types";
import { presenceOf } from "@/lib/seats/presence";
import { UNDER_WAY } from "./facts";
import { noteCompactionSent, noteFailed, noteWoken } from "./outcome";
import { ROUTE_LABELS, type Route } from "./routes";

const ANSWER_WITHIN_MS = 30_000;
const KEPT_FOR_MS = 7 * 24 * 60 * 60_000;
const UNREPORTED = "Watchbill stopped while it was sending the wake.";

type Settle = (tx: Tx) => Promise<void>;

async function verdictOn(db: Reader, ctx: Context, dispatch: Dispatch): Promise<Settle | null> {
  const { kind, state, route, takenAt } = dispatch;
  // Its taker died on the way. Whether it got through, the transcript will show.
  if (kind === "compact") return (tx) => noteCompactionSent(tx, ctx, dispatch);
  if (state === "taken") return (tx) => noteFailed(tx, ctx, dispatch, UNREPORTED);

  const session = await db.session.findUnique({
    where: { id: dispatch.sessionId ?? "" },
    select: { activity: true, lastActivityAt: true },
  });
  if (!session || session.lastActivityAt <= takenAt || session.activity === "ended") {
    const detail = `It was sent through ${ROUTE_LABELS[route as Route]}, but no turn began.`;
    return (tx) => noteFailed(tx, ctx, dispatch, detail);
  }
  // A wake that met a turn waits in the harness, or joins that turn without a prompt's hook.
  const over = ["idle", "offline", "rate-limited"].includes(presenceOf(session, ctx.now()));
  const quietMs = ctx.now().getTime() - session.lastActivityAt.getTime();
  return over && quietMs >= ANSWER_WITHIN_MS ? (tx) => noteWoken(tx, ctx, dispatch) : null;
}

/** Settles the orders of which nothing more has been heard. Returns whether any is still under way. */
export async function settleOverdueOrders(ctx: Context): Promise<boolean> {
  const open = await ctx.store.read.dispatch.findMany({ where: { state: { in: UNDER_WAY } } });
  for (const dispatch of open) {
    if (ctx.now().getTime() - dispatch.takenAt.getTime() < ANSWER_WITHIN_MS) continue;
    const settle = await verdictOn(ctx.store.read, ctx, dispatch);
    if (!settle) continue;
    await ctx.store.write(async (tx) => {
      if (await tx.dispatch.count({ where: { id: dispatch.id, state: dispatch.state } })) await settle(tx);
    });
  }
  return open.length > 0;
}

/** A machine that was cut off has sent a wake after all, so its mail needs no other. */
export function noteLateWake(ctx: Context, id: string): Promise<void> {
  return ctx.store.write(async (tx) => {
    const wake = await tx.dispatch.findFirst({
      where: { id, kind: "wake", state: "failed", detail: UNREPORTED },
    });
    if (!wake) return;
    await tx.dispatch.update({ where: { id }, data: { detail: null } });
    await noteWoken(tx, ctx, wake);
  });
}

export async function pruneOrders(ctx: Context): Promise<void> {
  const takenAt = { lt: new Date(ctx.now().getTime() - KEPT_FOR_MS) };
  await ctx.store.write((tx) => tx.dispatch.deleteMany({ where: { takenAt } }));
}
