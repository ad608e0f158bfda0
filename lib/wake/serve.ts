import { runOnChanges } from "@/lib/changes/alarm";
import type { ChangeNotice } from "@/lib/changes/follow";
import type { Context } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { outlastOutage } from "@/lib/core/outage";
import { reportOutcome } from "./outcome";
import { type Carry, type Order, outcomeOf } from "./protocol";
import { rememberedSince } from "./reach";
import { MACHINE_ROUTES, type Route } from "./routes";
import { lookForErrands, type Serves, takeOrder } from "./take";

/** Which orders someone can carry out. */
export interface Range {
  routes: readonly Route[];
  /** The seats that it might have to reach. */
  seatIds(): Promise<string[]>;
}

export interface Taker extends Range {
  carry: Carry;
}

export function bearsOnWakes({ topic }: ChangeNotice): boolean {
  return topic === "mail" || topic === "action" || topic === "seat" || topic === "settings";
}

async function carryOut(ctx: Context, { carry }: Taker, order: Order): Promise<void> {
  const outcome = await outcomeOf(carry, order);
  await outlastOutage(() => reportOutcome(ctx, order.id, outcome));
}

/** Each order is handed out once, here. */
export async function takeDue(ctx: Context, range: Range): Promise<{ orders: Order[]; restMs: number }> {
  const serves: Serves = ({ route }) => range.routes.includes(route);
  const { due, restMs } = await lookForErrands(ctx, await range.seatIds(), serves);
  const orders: Order[] = [];
  try {
    for (const seatId of due) {
      const order = ctx.signal?.aborted ? null : await takeOrder(ctx, seatId, serves);
      if (order) orders.push(order);
    }
  } catch (error) {
    // Those already taken must not be lost. The fault shows again at the next call.
    if (orders.length === 0) throw error;
    return { orders, restMs: 0 };
  }
  return { orders, restMs };
}

/** Takes what is due and sets about it. `carrying` settles as each outcome is stored. */
export async function serveOnce(
  ctx: Context,
  taker: Taker,
): Promise<{ carrying: Promise<void>[]; restMs: number }> {
  const { orders, restMs } = await takeDue(ctx, taker);
  const carrying = orders.map((order) =>
    carryOut(ctx, taker, order).catch((error: unknown) =>
      log.warn({ err: error }, "cannot store a wake's outcome"),
    ),
  );
  return { carrying, restMs };
}

/** Runs until the signal, and then until the orders in hand have ended. */
export async function serveOrders(ctx: Context, taker: Taker, signal: AbortSignal): Promise<void> {
  const inHand = new Set<Promise<void>>();
  async function run(): Promise<number> {
    const { carrying, restMs } = await serveOnce(ctx, taker);
    for (const work of carrying) {
      inHand.add(work);
      void work.then(() => inHand.delete(work));
    }
    return restMs;
  }
  await runOnChanges(ctx.store, { what: "deliver wakes", concerns: bearsOnWakes, run }, signal);
  await Promise.all(inHand);
}

/** For the collector of `ctx.host`. */
export function machineRange(ctx: Context): Range {
  async function seatIds(): Promise<string[]> {
    const groups = await ctx.store.read.session.groupBy({
      by: ["seatId"],
      where: {
        lastActivityAt: { gt: rememberedSince(ctx.now()) },
        activity: { not: "ended" },
        hook: { routes: { not: "" } },
        seat: { host: ctx.host },
      },
    });
    return groups.map(({ seatId }) => seatId);
  }
  return { routes: MACHINE_ROUTES, seatIds };
}
