import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { recordAudit } from "@/lib/audit/record";
import type { Context, Runtime } from "@/lib/core/context";
import { writePrivateFile } from "@/lib/core/home";
import type { Reader } from "@/lib/db/types";
import { sessionFile } from "@/lib/hooks/client/session-files";
import type { PurgeReport } from "../views";
import { erase, oweErasure } from "./erasure";
import type { Doomed } from "./family";
import { filesOfSession } from "./files";
import { add, describeTally, reportOf, type Tally } from "./report";
import { countRows, deleteRecovery, deleteRows } from "./session-rows";

export const ERASE_WITHIN_MS = 10 * 60_000;
/** Lets requests, and other processes' writes, in between. */
export const PAUSE_MS = 5;
const OPENING_LENGTH = { least: 20, most: 40 };

/** Quoting changes spaces and punctuation. */
const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, "");

/** Other sessions' briefs that quote this one's turns, known by how those begin. */
async function quotingRecoveries(
  db: Reader,
  { seatId, projectId, externalId, startedAt, role }: Doomed,
): Promise<string[]> {
  if (role !== "main") return [];
  const recoveries = await db.recovery.findMany({
    where: { at: { gte: startedAt }, seat: { OR: [{ id: seatId }, { projectId }] } },
    select: { id: true, sessionId: true, brief: true },
  });
  const others = recoveries.filter(({ sessionId }) => sessionId !== externalId);
  if (others.length === 0) return [];
  const turns = await db.memory.findMany({
    where: { kind: "turn", seatId, sessionId: externalId },
    select: { prompt: true, response: true },
  });
  const openings = turns
    .flatMap(({ prompt, response }) => [prompt, response])
    .map((text) => lettersOf(text).slice(0, OPENING_LENGTH.most))
    .filter((text) => text.length >= OPENING_LENGTH.least);
  return others
    .map(({ id, brief }) => ({ id, letters: lettersOf(brief) }))
    .filter(({ letters }) => openings.some((text) => letters.includes(text)))
    .map(({ id }) => id);
}

async function survey(
  ctx: Runtime,
  family: readonly Doomed[],
): Promise<{ report: PurgeReport; affected: Tally; quoting: Set<string> }> {
  const affected: Tally = {};
  const kept: Tally = {};
  const quoting = new Set<string>();
  for (const session of family) {
    await countRows(ctx.store.read, session, affected, kept);
    add(affected, "files", (await filesOfSession(ctx, session)).length);
    for (const id of await quotingRecoveries(ctx.store.read, session)) quoting.add(id);
    await sleep(0);
  }
  add(affected, "other briefs that quote it", quoting.size);
  const ids = family.filter(({ role }, index) => role === "main" || index === 0).map(({ id }) => id);
  return { report: await reportOf(ctx, affected, kept, ids), affected, quoting };
}

export async function previewSessions(ctx: Runtime, family: readonly Doomed[]): Promise<PurgeReport> {
  return (await survey(ctx, family)).report;
}

export async function removeFiles(ctx: Runtime, session: Doomed): Promise<void> {
  for (const path of await filesOfSession(ctx, session)) rmSync(path, { force: true });
}

/** Files go before their rows and sub-agents before their parents, so a second run finds whatever is left. */
export async function purgeSessions(
  ctx: Context,
  family: readonly Doomed[],
  target: string,
): Promise<PurgeReport> {
  const { report, affected, quoting } = await survey(ctx, family);
  await ctx.store.write(async (tx) => {
    await recordAudit(tx, ctx, "privacy.purge", target, describeTally(affected));
    await oweErasure(tx, ctx, ERASE_WITHIN_MS);
    for (const id of quoting) await deleteRecovery(tx, id);
  });
  for (const session of family.toReversed()) {
    await removeFiles(ctx, session);
    const name = { harness: session.harness, sessionId: session.externalId };
    if (session.role === "main") writePrivateFile(sessionFile(ctx.env, name, "purged"), "");
    await ctx.store.write((tx) => deleteRows(tx, ctx, session, false));
    await sleep(PAUSE_MS);
  }
  await erase(ctx);
  return report;
}
