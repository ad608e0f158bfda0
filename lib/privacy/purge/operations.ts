import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { copyStem, countCopies, removeCopies } from "@/lib/db/copies";
import { locateDatabase } from "@/lib/db/location";
import { getSessionRow } from "@/lib/sessions/find";
import { REDACTED } from "@/lib/transcripts/redact/patterns";
import { excludedFolder, forgetCheckouts, sessionsIn } from "../exclusions";
import { SHORTEST_STRING } from "../rules/fingerprints";
import { type PurgeReport, purgeReportSchema } from "../views";
import { type Doomed, withSubagents } from "./family";
import { previewSessions, purgeSessions } from "./sessions";
import { previewString, purgeString } from "./string";

const MAX_STRING = 8192;

const targetSchema = z.strictObject({
  session: z.string().trim().min(1).max(200).optional().describe("Either of its ids."),
  text: z
    .string()
    .trim()
    .min(
      SHORTEST_STRING,
      `Expected at least ${SHORTEST_STRING} characters. A shorter string turns up everywhere.`,
    )
    .max(MAX_STRING)
    .refine(
      (text) => text.isWellFormed() && !text.includes("\0"),
      "Expected text, without NUL or half a character.",
    )
    .refine(
      (text) => !REDACTED.includes(text) && !text.includes(REDACTED),
      `Leave out ${REDACTED}, which is no part of it.`,
    )
    .optional()
    .describe("A leaked string, exactly as written."),
  excluded: z
    .string()
    .min(1)
    .max(100)
    .optional()
    .describe("An excluded folder's id, from GET /privacy. Never a path."),
});
type Target = z.output<typeof targetSchema>;

/** None for one that is purged already, so that a purge that was cut short can be run again. */
async function familyOf({ store }: Context, id: string): Promise<Doomed[]> {
  const db = store.read;
  const exists = (await db.session.count({ where: { OR: [{ id }, { externalId: id }] } })) > 0;
  const stone = { OR: [{ sessionId: id }, { externalId: id }] };
  if (!exists && (await db.purgedSession.count({ where: stone })) > 0) return [];
  return withSubagents(db, [await getSessionRow(db, id)]);
}

async function inStore(
  ctx: Context,
  { session, text, excluded }: Target,
  write: boolean,
): Promise<PurgeReport> {
  if ([session, text, excluded].filter(Boolean).length !== 1) {
    throw new WatchbillError("invalid_input", "Name one thing to purge: session, text or excluded.");
  }
  if (text) return write ? purgeString(ctx, text) : previewString(ctx, text);
  const target = session ?? excludedFolder(ctx, excluded ?? "");
  const family = await (session
    ? familyOf(ctx, session)
    : withSubagents(ctx.store.read, await sessionsIn(ctx, target)));
  if (!write) return previewSessions(ctx, family);
  if (excluded) await forgetCheckouts(ctx, target);
  return purgeSessions(ctx, family, target);
}

/** The copies kept before a migration or a restore would bring it back, so they go too. */
async function run(ctx: Context, target: Target, write: boolean): Promise<PurgeReport> {
  const report = await inStore(ctx, target, write);
  const stem = copyStem(locateDatabase(ctx.env.WATCHBILL_DATABASE_URL, ctx.home), ctx.home);
  const count = countCopies(stem);
  if (count > 0) report.affected.push({ what: "safety copies of the database", count });
  if (write) removeCopies(stem);
  return report;
}

export const previewPurge = defineOperation({
  name: "privacy.preview",
  summary: "What a purge of a session, a string or an excluded folder would remove. It changes nothing.",
  allow: ["admin"],
  input: targetSchema,
  output: purgeReportSchema,
  run: (ctx, target) => run(ctx, target, false),
});

export const purge = defineOperation({
  name: "privacy.purge",
  summary: "Remove a session, a string or an excluded folder's sessions for good.",
  allow: ["admin"],
  input: targetSchema.extend({
    confirm: z.literal(true, "A purge cannot be undone. Send true to go ahead."),
  }),
  output: purgeReportSchema,
  run: (ctx, target) => run(ctx, target, true),
});
