import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { seal } from "@/lib/core/seal";
import { webhookUrlSchema } from "@/lib/core/webhook";
import type { Tx } from "@/lib/db/types";
import { UNFINISHED } from "./send";
import { readAlertSettings, type StoredSettings, writeAlertSettings } from "./store";
import { type AlertSettings, alertKindSchema, alertSettingsSchema } from "./views";

const KINDS = alertKindSchema.options;

function present({ muted, webhook }: StoredSettings): AlertSettings {
  return alertSettingsSchema.parse({
    kinds: Object.fromEntries(KINDS.map((kind) => [kind, !muted.includes(kind)])),
    webhook: webhook && { setBy: webhook.setBy, setAt: webhook.setAt },
  });
}

/** What is waiting goes to a new address at once, and nowhere once there is none. */
async function changeWebhook(tx: Tx, ctx: Context, url: string | null): Promise<StoredSettings["webhook"]> {
  await recordAudit(tx, ctx, "alerts.webhook", null, url ? "set" : "removed");
  if (!url) {
    await tx.alertDelivery.updateMany({
      where: UNFINISHED,
      data: { state: "failed", fault: "The webhook was removed." },
    });
    return null;
  }
  await tx.alertDelivery.updateMany({ where: { state: "queued" }, data: { dueAt: ctx.now() } });
  return { sealedUrl: seal(ctx.secret, url), setBy: ctx.caller.name, setAt: ctx.now().toISOString() };
}

export const getAlertSettings = defineOperation({
  name: "alerts.get",
  summary: "Which needs alert, and whether a webhook is set.",
  allow: ["viewer"],
  input: z.strictObject({}),
  output: alertSettingsSchema,
  run: async (ctx) => present(await readAlertSettings(ctx.store.read)),
});

export const updateAlertSettings = defineOperation({
  name: "alerts.update",
  summary: "Turn kinds of alert on or off, or set the Slack-compatible webhook.",
  allow: ["admin"],
  input: z
    .strictObject({
      kinds: z.partialRecord(alertKindSchema, z.boolean()).optional(),
      webhookUrl: webhookUrlSchema
        .nullable()
        .optional()
        .describe("It is sealed, and never shown again. Null removes it."),
    })
    .refine(
      ({ kinds, webhookUrl }) => kinds || webhookUrl !== undefined,
      "Nothing to change: give kinds or webhookUrl.",
    ),
  output: alertSettingsSchema,
  run: (ctx, { kinds, webhookUrl }) =>
    ctx.store.write(async (tx) => {
      const before = await readAlertSettings(tx);
      const muted = KINDS.filter((kind) => !(kinds?.[kind] ?? !before.muted.includes(kind)));
      if (kinds)
        await recordAudit(
          tx,
          ctx,
          "alerts.kinds",
          null,
          muted.length > 0 ? `off: ${muted.join(", ")}` : "all on",
        );
      const webhook = webhookUrl === undefined ? before.webhook : await changeWebhook(tx, ctx, webhookUrl);
      await writeAlertSettings(tx, { muted, webhook });
      await recordChange(tx, ctx, "alerts");
      return present({ muted, webhook });
    }),
});
