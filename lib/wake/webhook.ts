import { createHmac } from "node:crypto";
import type { Context } from "@/lib/core/context";
import { unseal } from "@/lib/core/seal";
import { postWebhook } from "@/lib/core/webhook";
import { unreadCounts } from "@/lib/mail/unread";
import type { Order, Outcome } from "./protocol";
import type { Taker } from "./serve";
import { unsealAddress } from "./webhook-address";

const failed = (detail: string): Outcome => ({ result: "failed", detail });

/** It holds no mail, so a wrong address learns nothing that an agent wrote. */
async function bodyOf(ctx: Context, { id, seatId, sessionId, text }: Order): Promise<string> {
  const db = ctx.store.read;
  const seat = await db.seat.findUniqueOrThrow({ where: { id: seatId }, select: { id: true, name: true } });
  const unread = (await unreadCounts(db, [seatId])).get(seatId) ?? 0;
  const actions = await db.action.findMany({
    where: { state: "queued", targetSeatId: seatId },
    select: { id: true, kind: true },
    orderBy: { seq: "asc" },
  });
  return JSON.stringify({ event: "wake", id, sentAt: ctx.now(), seat, sessionId, unread, actions, text });
}

async function post(ctx: Context, order: Order): Promise<Outcome> {
  const config = await ctx.store.read.seatWake.findUnique({ where: { seatId: order.seatId } });
  if (!config?.webhookUrl) return { result: "gone", detail: "Its webhook has been removed." };
  const secret = unseal(ctx.secret, config.webhookSecret ?? "");
  const url = unsealAddress(ctx, config);
  if (!secret || !url)
    return failed("The webhook's secret was sealed under another WATCHBILL_HOME. Set its address again.");

  const body = await bodyOf(ctx, order);
  const fault = await postWebhook(url, body, {
    "x-watchbill-delivery": order.id,
    "x-watchbill-signature": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
  });
  return fault ? failed(fault.message) : { result: "sent" };
}

export function webhookTaker(ctx: Context): Taker {
  async function seatIds(): Promise<string[]> {
    const rows = await ctx.store.read.seatWake.findMany({
      where: { webhookUrl: { not: null } },
      select: { seatId: true },
    });
    return rows.map(({ seatId }) => seatId);
  }
  return { routes: ["webhook"], seatIds, carry: (order) => post(ctx, order) };
}
