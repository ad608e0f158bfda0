import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { fromJson } from "@/lib/db/json";
import type { AlertDelivery, Reader } from "@/lib/db/types";
import { attempt, LEASE_MS } from "./send";
import { readAlertSettings } from "./store";
import { type Alert, type DeliveryView, deliveryViewSchema } from "./views";

function presentDelivery({
  seq,
  alerts,
  state,
  attempts,
  fault,
  createdAt,
  dueAt,
}: AlertDelivery): DeliveryView {
  return {
    ...{ id: String(seq), alerts: fromJson<Alert[]>(alerts), attempts, fault },
    state: deliveryViewSchema.shape.state.parse(state),
    createdAt: createdAt.toISOString(),
    nextAttemptAt: state === "queued" ? dueAt.toISOString() : null,
  };
}

/** Why the last attempt at today's address failed. */
export async function webhookFault(db: Reader): Promise<string | null> {
  const { webhook } = await readAlertSettings(db);
  if (!webhook) return null;
  const last = await db.alertDelivery.findFirst({
    where: {
      attemptedAt: { gte: new Date(webhook.setAt) },
      OR: [{ state: "sent" }, { fault: { not: null } }],
    },
    orderBy: [{ attemptedAt: "desc" }, { seq: "desc" }],
    select: { fault: true },
  });
  return last?.fault ?? null;
}

export const listDeliveries = defineOperation({
  name: "alerts.deliveries",
  summary: "The recent messages to the alerts' webhook, newest first.",
  allow: ["admin"],
  input: z.strictObject(pageFields(10, 200)),
  output: z.object({ deliveries: z.array(deliveryViewSchema), nextCursor: z.string().nullable() }),
  async run(ctx, { limit, cursor }) {
    const found = await ctx.store.read.alertDelivery.findMany({
      where: { seq: { lt: decodeCursor(cursor, z.int32()) } },
      orderBy: { seq: "desc" },
      take: limit + 1,
    });
    const { rows, nextCursor } = toPage(found, limit, ({ seq }) => encodeCursor(seq));
    return { deliveries: rows.map(presentDelivery), nextCursor };
  },
});

export const testWebhook = defineOperation({
  name: "alerts.test",
  summary: "Send a test message to the alerts' webhook, once, and say how that went.",
  allow: ["admin"],
  input: z.strictObject({}),
  output: deliveryViewSchema,
  async run(ctx) {
    const taken = await ctx.store.write(async (tx) => {
      if (!(await readAlertSettings(tx)).webhook)
        throw new WatchbillError("not_found", "No webhook is set. Save its address first.");
      const now = ctx.now();
      await recordAudit(tx, ctx, "alerts.test", null);
      const times = {
        createdAt: now,
        attemptedAt: now,
        giveUpAt: now,
        dueAt: new Date(now.getTime() + LEASE_MS),
      };
      return tx.alertDelivery.create({ data: { alerts: [], state: "sending", attempts: 1, ...times } });
    });
    return presentDelivery(await attempt(ctx, taken));
  },
});
