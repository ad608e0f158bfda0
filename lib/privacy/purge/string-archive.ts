import { setImmediate as breathe } from "node:timers/promises";
import type { Runtime } from "@/lib/core/context";
import type { ArchiveChunk } from "@/lib/db/types";
import { chunksFrom, packRecords, unpackBytes } from "@/lib/ingest/archive/chunks";
import { rebuildSession } from "@/lib/ingest/rebuild";
import { rewriteJson } from "../rules/json";
import type { Leak } from "./leak";
import { add, type Tally } from "./report";

/** No reader has this version, so the session counts as outdated until it has been rebuilt, by whoever comes first. */
const AWAITS_REBUILD = -1;

interface Cleaned {
  lines: string[];
  changed: number;
  /** Records that have it in an id or a type. */
  kept: number;
}

async function clean(chunk: Pick<ArchiveChunk, "records">, leak: Leak): Promise<Cleaned> {
  const bytes = await unpackBytes(chunk.records);
  const cleaned: Cleaned = { lines: [], changed: 0, kept: 0 };
  if (!bytes.includes(leak.plainest)) return cleaned;
  for (const line of bytes.toString().split("\n")) {
    const rewritten = line.includes(leak.plainest)
      ? rewriteJson(line, { value: leak.redact, key: leak.redact })
      : line;
    if (rewritten !== line) cleaned.changed++;
    if (leak.forms.some((form) => rewritten.includes(form))) cleaned.kept++;
    cleaned.lines.push(rewritten);
  }
  return cleaned;
}

/** The digests stay, so the file's unredacted records are still known as copies. */
function rewriteChunk(ctx: Runtime, { sessionId, position }: ArchiveChunk, leak: Leak): Promise<void> {
  return ctx.store.write(async (tx) => {
    // Read again under the lock, since the last chunk may have grown.
    const chunk = await tx.archiveChunk.findFirst({ where: { sessionId, position } });
    const cleaned = chunk && (await clean(chunk, leak));
    if (!cleaned?.changed) return;
    const data = {
      records: await packRecords(cleaned.lines),
      size: cleaned.lines.reduce((sum, line) => sum + line.length, 0),
    };
    await tx.archiveChunk.updateMany({ where: { sessionId, position }, data });
    await tx.archive.updateMany({
      where: { sessionId },
      data: { revision: { increment: 1 }, readerVersion: AWAITS_REBUILD },
    });
  });
}

/** Returns the sessions that hold the string. */
export async function sweepArchive(
  ctx: Runtime,
  leak: Leak,
  tallies: { affected: Tally; kept: Tally },
  write: boolean,
): Promise<string[]> {
  const db = ctx.store.read;
  const holders = new Set<string>();
  for (const { sessionId } of await db.archive.findMany({ select: { sessionId: true } })) {
    for await (const chunk of chunksFrom(db, sessionId, 0)) {
      const { changed, kept } = await clean(chunk, leak);
      add(tallies.affected, "records", changed);
      add(tallies.kept, "records with it in an id or a type", kept);
      if (changed > 0) holders.add(sessionId);
      if (changed > 0 && write) await rewriteChunk(ctx, chunk, leak);
    }
    await breathe();
  }
  add(tallies.affected, "sessions", holders.size);
  return [...holders];
}

/** Titles, folds, trackers, turn memories and the index follow from the records. Summaries are drawn again later. */
export async function rebuildRewritten(ctx: Runtime, holders: readonly string[]): Promise<void> {
  const waiting = await ctx.store.read.archive.findMany({
    where: { readerVersion: AWAITS_REBUILD },
    select: { sessionId: true },
  });
  for (const id of new Set([...holders, ...waiting.map(({ sessionId }) => sessionId)])) {
    await rebuildSession(ctx, id);
    await ctx.store.write((tx) => tx.summary.deleteMany({ where: { transcriptId: id } }));
  }
}
