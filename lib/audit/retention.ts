import { z } from "zod";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { plural } from "@/lib/core/text";
import type { Reader } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";
import { recordAudit } from "./record";

const KEY = "audit.retention";
const DAY_MS = 24 * 60 * 60_000;
/** At least a month, so that a stolen admin's token cannot erase its own trail. */
const MESSAGE = "Expected a whole number of days from 30 to 36,500.";
const retentionSchema = z.strictObject({
  days: z.int(MESSAGE).min(30, MESSAGE).max(36_500, MESSAGE).nullable(),
});

async function retentionDays(db: Reader): Promise<number | null> {
  return (await readSetting(db, KEY, retentionSchema))?.days ?? null;
}

export async function pruneAudit(ctx: Context): Promise<void> {
  if ((await retentionDays(ctx.store.read)) === null) return;
  await ctx.store.write(async (tx) => {
    const days = await retentionDays(tx);
    if (days === null) return;
    await tx.auditEntry.deleteMany({ where: { at: { lt: new Date(ctx.now().getTime() - days * DAY_MS) } } });
  });
}

export const getAuditRetention = defineOperation({
  name: "audit.retention-get",
  summary: "For how many days the audit log is kept. Null is for ever.",
  allow: ["admin"],
  input: z.strictObject({}),
  output: retentionSchema,
  run: async (ctx) => ({ days: await retentionDays(ctx.store.read) }),
});

export const setAuditRetention = defineOperation({
  name: "audit.retention",
  summary: "Delete the audit log's entries after this many days. Null keeps them all.",
  allow: ["admin"],
  input: retentionSchema,
  output: retentionSchema,
  async run(ctx, { days }) {
    await ctx.store.write(async (tx) => {
      await writeSetting(tx, KEY, { days });
      await recordAudit(
        tx,
        ctx,
        "audit.retention",
        null,
        days === null ? "keep everything" : plural(days, "day"),
      );
      await recordChange(tx, ctx, "settings");
    });
    await pruneAudit(ctx);
    return { days };
  },
});
