import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context, Runtime } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { plural } from "@/lib/core/text";
import type { Reader } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";
import { eraseIfDue, oweErasure } from "./purge/erasure";
import { DOOMED_FIELDS, type Doomed, withSubagents } from "./purge/family";
import { deleteRows } from "./purge/session-rows";
import { PAUSE_MS, removeFiles } from "./purge/sessions";
import { privacySchema } from "./views";

const KEY = "privacy.retention";
const DAY_MS = 24 * 60 * 60_000;
/** A day is longer than any session stays live in silence. */
const MESSAGE = "Expected a whole number of days from 1 to 36,500.";
const daysSchema = z.int(MESSAGE).min(1, MESSAGE).max(36_500, MESSAGE);

export async function retentionDays(db: Reader): Promise<number | null> {
  return (await readSetting(db, KEY, z.object({ days: daysSchema.nullable() })))?.days ?? null;
}

const cutoffOf = (ctx: Runtime, days: number): Date => new Date(ctx.now().getTime() - days * DAY_MS);

/** A session expires together with its sub-agents, once none of them has been active since the cutoff. */
async function expiredFamilies(db: Reader, cutoff: Date): Promise<Doomed[][]> {
  const old = await db.session.findMany({
    where: { lastActivityAt: { lt: cutoff } },
    select: { ...DOOMED_FIELDS, parentExternalId: true },
  });
  const families: Doomed[][] = [];
  for (const session of old) {
    const parent = { harness: session.harness, externalId: session.parentExternalId ?? "" };
    if (session.role !== "main" && (await db.session.count({ where: parent })) > 0) continue;
    const family = await withSubagents(db, [session]);
    if (family.every(({ lastActivityAt }) => lastActivityAt < cutoff)) families.push(family);
    await sleep(0);
  }
  return families;
}

/** False if it was resumed, or the setting was changed, since it was found. */
function expire(ctx: Context, family: readonly Doomed[]): Promise<boolean> {
  return ctx.store.write(async (tx) => {
    const days = await retentionDays(tx);
    if (days === null) return false;
    for (const { id } of family) {
      if ((await tx.session.count({ where: { id, lastActivityAt: { lt: cutoffOf(ctx, days) } } })) === 0)
        return false;
    }
    for (const session of family.toReversed()) {
      await removeFiles(ctx, session);
      await deleteRows(tx, ctx, session, true);
    }
    // Rewriting the whole file is too much to do for each session that expires.
    await oweErasure(tx, ctx, DAY_MS);
    return true;
  });
}

export async function applyRetention(ctx: Context): Promise<void> {
  const days = await retentionDays(ctx.store.read);
  let removed = 0;
  for (const family of days === null ? [] : await expiredFamilies(ctx.store.read, cutoffOf(ctx, days))) {
    if (await expire(ctx, family)) removed++;
    await sleep(PAUSE_MS);
  }
  if (removed > 0)
    await ctx.store.write((tx) => recordAudit(tx, ctx, "privacy.expire", null, plural(removed, "session")));
  await eraseIfDue(ctx);
}

export const previewRetention = defineOperation({
  name: "privacy.retention-preview",
  summary: "How many sessions would be purged now if they were kept for this many days.",
  allow: ["admin"],
  input: z.strictObject({ days: z.coerce.number().pipe(daysSchema).default(90) }),
  output: z.object({ sessions: z.number(), total: z.number() }),
  async run(ctx, { days }) {
    const families = await expiredFamilies(ctx.store.read, cutoffOf(ctx, days));
    return {
      sessions: families.filter(([root]) => root?.role === "main").length,
      total: await ctx.store.read.session.count({ where: { role: "main" } }),
    };
  },
});

export const setRetention = defineOperation({
  name: "privacy.retention",
  summary: "Purge sessions this many days after their last activity. Null keeps everything.",
  allow: ["admin"],
  input: z.strictObject({ days: daysSchema.nullable() }),
  output: privacySchema.pick({ retentionDays: true }),
  run: (ctx, { days }) =>
    ctx.store.write(async (tx) => {
      await writeSetting(tx, KEY, { days });
      // What would not have expired under the new setting may be imported again.
      const lastActivityAt = days === null ? undefined : { gte: cutoffOf(ctx, days) };
      await tx.purgedSession.deleteMany({ where: { expired: true, lastActivityAt } });
      await recordAudit(
        tx,
        ctx,
        "privacy.retention",
        null,
        days === null ? "keep everything" : plural(days, "day"),
      );
      await recordChange(tx, ctx, "settings");
      return { retentionDays: days };
    }),
});
