import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { importPaths } from "@/lib/collector/import";
import type { Context } from "@/lib/core/context";
import { chunksFrom, unpackRecords } from "@/lib/ingest/archive/chunks";
import { getTranscript } from "@/lib/transcripts/page";
import type { TranscriptItem } from "@/lib/transcripts/views";
import { scratchFolder } from "./store";

export const eventually = <T>(check: () => Promise<T>) =>
  vi.waitFor(check, { timeout: 25_000, interval: 25 });

/** Imports the lines as a new file, and returns its path. */
export async function importLines(ctx: Context, ...lines: string[]) {
  const path = join(scratchFolder(), "transcript.jsonl");
  writeFileSync(path, lines.join(""));
  const { skipped } = await importPaths(ctx, [path]);
  if (skipped[0]) throw new Error(`The file ${skipped[0].reason}`);
  return path;
}

export function sessionRow(ctx: Context, externalId: string) {
  return ctx.store.read.session.findFirstOrThrow({
    where: { externalId },
    include: { seat: true, project: true },
  });
}

export function turnsOf(ctx: Context, sessionId?: string) {
  return ctx.store.read.memory.findMany({ where: { sessionId }, orderBy: [{ at: "asc" }, { seq: "asc" }] });
}

export async function archivedText(ctx: Context, externalId: string) {
  const { id } = await sessionRow(ctx, externalId);
  const lines: string[] = [];
  for await (const chunk of chunksFrom(ctx.store.read, id, 0))
    lines.push(...(await unpackRecords(chunk.records)));
  return lines.map((line) => `${line}\n`).join("");
}

export async function allItems(ctx: Context, id: string, limit = 1000) {
  const items: TranscriptItem[] = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page = await getTranscript(ctx, { id, cursor, limit });
    items.push(...page.items);
    cursor = page.nextCursor;
  }
  return items;
}

/** All that is derived from a session's records, without the ids that differ from store to store. */
export async function derivedFrom(ctx: Context, externalId: string) {
  const db = ctx.store.read;
  const {
    id,
    seatId: _seatId,
    projectId: _projectId,
    seat,
    project,
    ...session
  } = await sessionRow(ctx, externalId);
  const history = {
    where: { sessionId: id },
    orderBy: { id: "asc" },
    omit: { id: true, sessionId: true },
  } as const;
  return {
    session,
    place: [seat.dir, project.key],
    samples: await db.healthSample.findMany(history),
    compactions: await db.compaction.findMany(history),
    turns: await db.memory.findMany({
      where: { sessionId: externalId },
      orderBy: { seq: "asc" },
      omit: { id: true, seq: true, seatId: true, projectId: true },
    }),
    items: await allItems(ctx, id),
  };
}

/** A clock for transcript builders that starts an hour before the test store's and moves a second a record. */
export function ticking(from = "2026-12-25T05:00:00Z") {
  let time = Date.parse(from);
  return () => {
    time += 1000;
    return new Date(time);
  };
}
