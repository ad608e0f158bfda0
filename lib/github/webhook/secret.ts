import { randomBytes } from "node:crypto";
import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { seal, unseal } from "@/lib/core/seal";
import type { Reader } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";
import { deliverySchema, refusalSchema, WEBHOOK_PATH, type Webhook, webhookSchema } from "./views";

export const WEBHOOK_SETTING = "github.webhook";

const storedSchema = z.object({
  sealed: z.string(),
  createdAt: z.string(),
  lastDelivery: deliverySchema.nullable(),
  lastRefusal: refusalSchema.nullable(),
});
export type StoredWebhook = z.infer<typeof storedSchema>;

export function storedWebhook(db: Reader): Promise<StoredWebhook | null> {
  return readSetting(db, WEBHOOK_SETTING, storedSchema);
}

async function present(ctx: Runtime): Promise<Webhook> {
  const stored = await storedWebhook(ctx.store.read);
  return {
    createdAt: stored?.createdAt ?? null,
    unreadable: stored !== null && unseal(ctx.secret, stored.sealed) === null,
    url: URL.parse(`/api/v1${WEBHOOK_PATH}`, ctx.env.WATCHBILL_PUBLIC_URL?.trim() || undefined)?.href ?? null,
    lastDelivery: stored?.lastDelivery ?? null,
    lastRefusal: stored?.lastRefusal ?? null,
  };
}

export const getWebhook = defineOperation({
  name: "github.webhook.get",
  summary: "Whether GitHub's webhooks are set up, and the last delivery.",
  allow: ["admin"],
  input: z.strictObject({}),
  output: webhookSchema,
  run: present,
});

export const createWebhookSecret = defineOperation({
  name: "github.webhook.create",
  summary: "Make the secret that GitHub signs its webhooks with. It is shown once, and replaces any other.",
  allow: ["admin"],
  input: z.strictObject({}),
  output: webhookSchema.extend({ secret: z.string() }),
  async run(ctx) {
    const secret = randomBytes(32).toString("hex");
    const stored: StoredWebhook = {
      sealed: seal(ctx.secret, secret),
      createdAt: ctx.now().toISOString(),
      lastDelivery: null,
      lastRefusal: null,
    };
    await ctx.store.write(async (tx) => {
      await writeSetting(tx, WEBHOOK_SETTING, stored);
      await recordAudit(tx, ctx, "github.webhook.create", null);
      await recordChange(tx, ctx, "settings");
    });
    return { ...(await present(ctx)), secret };
  },
});

export const removeWebhookSecret = defineOperation({
  name: "github.webhook.remove",
  summary: "Forget the webhook's secret, after which every delivery is refused.",
  allow: ["admin"],
  input: z.strictObject({}),
  output: webhookSchema,
  async run(ctx) {
    await ctx.store.write(async (tx) => {
      const { count } = await tx.setting.deleteMany({ where: { key: WEBHOOK_SETTING } });
      if (count === 0) return;
      await recordAudit(tx, ctx, "github.webhook.remove", null);
      await recordChange(tx, ctx, "settings");
    });
    return present(ctx);
  },
});
