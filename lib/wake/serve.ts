import { runOnChanges } from "@/lib/changes/alarm";
import type { ChangeNotice } from "@/lib/changes/follow";
import type { Context } from "@/lib/core/context";
import { messageOf } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { outlastOutage } from "@/lib/core/outage";
import { reportOutcome } from "./outcome";
import type { Order, Outcome } from "./protocol";
import { rememberedSince } from "./reach";
import { MACHINE_ROUTES, type Route } from "./routes";
import { lookForErrands, type Serves, takeOrder } from "./take";

export type Carry = (order: Order) => Promise<Outcome>;

export interface Taker {
  routes: readonly Route[];
  /** The seats that it might have to reach. */
  seatIds(): Promise<string[]>;
  carry: Carry;
}

export function bearsOnWakes({ topic }: ChangeNotice): boolean {
  return topic === "mail" || topic === "action" || topic === "seat" || topic === "settings";
}

async function carryOut(ctx: Context, { carry }: Taker, order: Order): Promise<void> {
  const outcome = await carry(order).catch(
    (error: unknown): Outcome => ({ result: "failed", detail: messageOf(error) }),
  );
  await outlastOutage(() => reportOutcome(ctx, order.id, outcome));
}

/** Takes what is due and sets about it. `carrying` settles as each outcome is stored. */
export async function serveOnce(
  ctx: Context,
  taker: Taker,
): Promise<{ carrying: Promise<void>[]; restMs: number }> {
  const serves: Serves = ({ route }) => taker.routes.includes(route);
  const { due, restMs } = await lookForErrands(ctx, await taker.seatIds(), serves);
  const carrying: Promise<void>[] = [];
  for (const seatId of due) {
    const order = await takeOrder(ctx, seatId, serves);
    if (!order) continue;
    carrying.push(
      carryOut(ctx, taker, order).catch((error: unknown) =>
        log.warn({ err: error }, "cannot store a wake's outcome"),
      ),
    );
  }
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

export function machineTaker(ctx: Context, carry: Carry): Taker {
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
  return { routes: MACHINE_ROUTES, seatIds, carry };
}

/** For the collector of this machine. */
export function serveMachineOrders(ctx: Context, carry: Carry, signal: AbortSignal): Promise<void> {
  return serveOrders(ctx, machineTaker(ctx, carry), signal);
}
