import { readFile, writeFile } from "node:fs/promises";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context, Runtime } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";
import { rewriteSummaries } from "@/lib/summaries/forget";
import { fingerprintOf, isFingerprintOf } from "../rules/fingerprints";
import { letRulesSpread, readRules, saveRules } from "../rules/store";
import type { PurgeReport } from "../views";
import { erase, oweErasure } from "./erasure";
import { textFiles } from "./files";
import { type Leak, leakOf } from "./leak";
import { add, describeTally, reportOf, type Tally } from "./report";
import { ERASE_WITHIN_MS } from "./sessions";
import { rebuildRewritten, sweepArchive } from "./string-archive";
import { countInTables, rewriteTables } from "./string-tables";

async function sweepFiles(ctx: Runtime, leak: Leak, affected: Tally, write: boolean): Promise<void> {
  for (const path of textFiles(ctx)) {
    const text = await readFile(path, "utf8").catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") return "";
      throw error;
    });
    const redacted = leak.redact(text);
    if (redacted === text) continue;
    add(affected, "files", 1);
    // In place, since a started agent may be appending to it.
    if (write) await writeFile(path, redacted, { mode: 0o600 });
  }
}

/** A pattern that spells the string out would keep it in the store. */
async function keepRedacting(tx: Tx, ctx: Runtime, secret: string, leak: Leak): Promise<void> {
  const { patterns, strings } = await readRules(tx);
  const known = strings.some((prints) => prints.some((print) => isFingerprintOf(secret, print)));
  await saveRules(tx, ctx, {
    patterns: patterns.filter((pattern) => pattern.replace(/\\(\W)/g, "$1") !== secret && pattern !== secret),
    strings: known ? strings : [...strings, leak.forms.map(fingerprintOf)],
  });
}

export async function previewString(ctx: Runtime, secret: string): Promise<PurgeReport> {
  const leak = leakOf(secret);
  const tallies = { affected: {}, kept: {} };
  const holders = await sweepArchive(ctx, leak, tallies, false);
  await countInTables(ctx, leak, tallies.affected, tallies.kept);
  await sweepFiles(ctx, leak, tallies.affected, false);
  return reportOf(ctx, tallies.affected, tallies.kept, holders);
}

/** The rule comes first, so that nothing arrives behind the sweep. Each step can be repeated. */
export async function purgeString(ctx: Context, secret: string): Promise<PurgeReport> {
  const leak = leakOf(secret);
  const tallies = { affected: {}, kept: {} };
  await ctx.store.write(async (tx) => {
    await recordAudit(tx, ctx, "privacy.purge", "a string", "begun");
    await oweErasure(tx, ctx, ERASE_WITHIN_MS);
    await keepRedacting(tx, ctx, secret, leak);
  });
  await letRulesSpread(ctx);
  const holders = await sweepArchive(ctx, leak, tallies, true);
  await countInTables(ctx, leak, tallies.affected, tallies.kept);
  await rebuildRewritten(ctx, holders);
  await ctx.store.write((tx) => rewriteSummaries(tx, leak.redact));
  await rewriteTables(ctx, leak);
  await sweepFiles(ctx, leak, tallies.affected, true);
  await ctx.store.write(async (tx) => {
    await recordAudit(tx, ctx, "privacy.purge", "a string", describeTally(tallies.affected));
    for (const topic of ["seat", "transcript", "mail", "memory", "recovery", "post", "settings"] as const) {
      await recordChange(tx, ctx, topic);
    }
  });
  await erase(ctx);
  return reportOf(ctx, tallies.affected, tallies.kept, holders);
}
