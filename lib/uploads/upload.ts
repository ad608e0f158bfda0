import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { readToEnd } from "@/lib/collector/import";
import type { Locator } from "@/lib/collector/opening";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { oneLine, plural, storable } from "@/lib/core/text";
import { describeTally } from "@/lib/neo/views";
import { describeProblems } from "@/lib/transcripts/problems";
import { redactText } from "@/lib/transcripts/redact";
import { uploadDestination } from "./destination";
import { type Incoming, type Spooled, tooLarge, withSpooled } from "./spool";
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_MB, type UploadView, uploadViewSchema } from "./views";

const NOWHERE: Locator = async () => ({ checkout: null, remoteUrl: null });

async function take(ctx: Context, name: string, file: Spooled): Promise<UploadView> {
  // Beforehand, so that no crash can leave records that nobody is known to have brought.
  await ctx.store.write((tx) => recordAudit(tx, ctx, "uploads.add", name, `SHA-256 ${file.digest}`));
  const to = uploadDestination(ctx, file);
  // A file that has arrived is read to its end, also if the page is closed.
  const outcome = await readToEnd({ ...ctx, signal: undefined }, file.path, {
    to,
    locate: NOWHERE,
    live: false,
  });
  const { sessions, problems } = await to.results();
  const backup = outcome.state === "backup" ? outcome.backup : null;
  await ctx.store.write(async (tx) => {
    await tx.neoFile.deleteMany({ where: { host: ctx.host, path: file.path } });
    if (backup) await recordAudit(tx, ctx, "uploads.backup", name, describeTally(backup.added));
    for (const { id, seat, added } of sessions.filter((session) => session.added > 0))
      await recordAudit(tx, ctx, "uploads.session", seat, `${plural(added, "record")} to session ${id}`);
  });
  return {
    sessions,
    backup: backup && { kind: backup.kind, added: backup.added },
    skipped: outcome.state === "skipped" ? outcome.reason : null,
    problems: describeProblems(backup?.problems ?? problems),
  };
}

export const uploadFile = defineOperation({
  name: "uploads.add",
  summary: `Import the request's body, of up to ${MAX_UPLOAD_MB} MB: a transcript, or a file of a Neo backup.`,
  // The file chooses its authors and its repository, and agents will recall what it says.
  allow: ["admin"],
  input: z.strictObject({
    name: z.string().min(1).max(255).default("unnamed file").describe("For the audit log. Never opened."),
    modifiedAt: z.coerce
      .number()
      .min(0)
      .optional()
      .describe("Epoch milliseconds, for records that carry no time."),
    file: z.custom<{ size: number; bytes: Incoming["bytes"] }>(),
  }),
  output: uploadViewSchema,
  async run(ctx, { name, modifiedAt, file: { size, bytes } }) {
    if (size > MAX_UPLOAD_BYTES) throw tooLarge();
    const label = oneLine(redactText(storable(name)));
    return withSpooled(ctx, { name, modifiedAt, bytes }, (file) => take(ctx, label, file));
  },
});
