import { z } from "zod";
import { reportOutcome } from "@/lib/wake/outcome";
import { noteLateWake } from "@/lib/wake/overdue";
import { outcomeSchema } from "@/lib/wake/protocol";
import { MACHINE_ROUTES } from "@/lib/wake/routes";
import { machineRange, takeDue } from "@/lib/wake/serve";
import { defineLinkOperation, idField, NOTHING } from "./define";

const orderSchema = z.object({
  id: z.string(),
  kind: z.enum(["wake", "compact"]),
  route: z.enum([...MACHINE_ROUTES, "rewake", "webhook"]),
  seatId: z.string(),
  harness: z.string(),
  sessionId: z.string().nullable(),
  text: z.string(),
});

export const takeOrders = defineLinkOperation({
  name: "orders",
  summary: "Take the wakes and compactions that are due on the machine. None is ever handed out again.",
  input: NOTHING,
  output: z.object({ orders: z.array(orderSchema), restMs: z.number() }),
  run: (ctx) => takeDue(ctx, machineRange(ctx)),
});

export const settleOrder = defineLinkOperation({
  name: "outcome",
  summary: "Say how an order ended. Saying it again changes nothing.",
  input: z.strictObject({ id: idField, outcome: outcomeSchema }),
  output: NOTHING,
  async run(ctx, { id, outcome }) {
    const db = ctx.store.read;
    const order = await db.dispatch.findFirst({ where: { id, route: { in: [...MACHINE_ROUTES] } } });
    if (!order || (await db.seat.count({ where: { id: order.seatId, host: ctx.host } })) === 0) return {};
    await reportOutcome(ctx, id, outcome);
    if (outcome.result === "sent" && order.state === "failed") await noteLateWake(ctx, id);
    return {};
  },
});
