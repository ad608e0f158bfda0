import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { defineOperation } from "@/lib/core/operation";
import { plural } from "@/lib/core/text";
import { redactBuiltIn } from "@/lib/transcripts/redact";
import { listExcluded } from "./exclusions";
import { retentionDays } from "./retention";
import { compileRules } from "./rules/in-force";
import { requireUsablePattern } from "./rules/patterns";
import { readRules, saveRules } from "./rules/store";
import { privacySchema } from "./views";

const patternsSchema = z
  .array(
    z
      .string()
      .min(1)
      .max(500)
      .refine(
        (text) => text.isWellFormed() && !/\p{Cc}/u.test(text),
        "Write a control character as an escape, such as \\n.",
      ),
  )
  .max(50)
  .describe("Regular expressions in RE2's syntax.");

async function usable(patterns: readonly string[]): Promise<string[]> {
  for (const pattern of patterns) await requireUsablePattern(pattern);
  return [...new Set(patterns)];
}

export const getPrivacy = defineOperation({
  name: "privacy.get",
  summary: "The team's redaction patterns, the excluded folders, retention, and how much has been purged.",
  allow: ["admin"],
  input: z.strictObject({}),
  output: privacySchema,
  async run(ctx) {
    const db = ctx.store.read;
    const { patterns, strings } = await readRules(db);
    return {
      patterns,
      excluded: await listExcluded(ctx),
      retentionDays: await retentionDays(db),
      purged: {
        sessions: await db.purgedSession.count({ where: { expired: false } }),
        strings: strings.length,
      },
    };
  },
});

export const setPatterns = defineOperation({
  name: "privacy.patterns",
  summary: "Replace the team's own redaction patterns. They apply to what is stored from now on.",
  allow: ["admin"],
  input: z.strictObject({ patterns: patternsSchema }),
  output: privacySchema.pick({ patterns: true }),
  async run(ctx, input) {
    const patterns = await usable(input.patterns);
    await ctx.store.write(async (tx) => {
      await recordAudit(tx, ctx, "privacy.patterns", null, plural(patterns.length, "pattern"));
      await recordChange(tx, ctx, "settings");
      await saveRules(tx, ctx, { ...(await readRules(tx)), patterns });
    });
    return { patterns };
  },
});

export const tryPatterns = defineOperation({
  name: "privacy.try",
  summary: "A text as it would be stored under these patterns, or the saved ones. Nothing is kept.",
  allow: ["admin"],
  input: z.strictObject({ patterns: patternsSchema.optional(), text: z.string().max(10_000) }),
  output: z.object({ text: z.string() }),
  async run(ctx, { patterns, text }) {
    const saved = await readRules(ctx.store.read);
    const rules = await compileRules({
      ...saved,
      patterns: patterns ? await usable(patterns) : saved.patterns,
    });
    return { text: redactBuiltIn(rules ? rules.text(text) : text) };
  },
});
