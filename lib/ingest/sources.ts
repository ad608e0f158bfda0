import { rowFinder } from "@/lib/db/find";
import { insertRows, updateRows } from "@/lib/db/insert";
import { toJson } from "@/lib/db/json";
import type { Prisma, Reader, Source, Tx } from "@/lib/db/types";
import type { Batch, Cursor } from "./batch";

const findByPath = rowFinder("Source", "host", "path");

export function findSource(db: Reader, host: string, path: string): Promise<Source | null> {
  return findByPath(db, { host, path });
}

export function cursorOf(source: Source | null): Cursor | null {
  return source && { offset: Number(source.cursor), fingerprint: source.fingerprint };
}

export interface Reading {
  host: string;
  batch: Batch;
  /** As it was before the batch. */
  source: Source | null;
  sessionId: string;
  matched: number | null;
  unknown: number;
}

function columnsOf({
  batch,
  matched,
  unknown,
}: Reading): Omit<Prisma.SourceCreateManyInput, "host" | "sessionId"> {
  const { offset: cursor, fingerprint } = batch.cursor;
  return {
    cursor,
    fingerprint,
    stamp: batch.stamp,
    matched,
    problems: toJson({ ...batch.lost, unknown }),
    missingAt: null,
  };
}

/** Stores each file's cursor. A file that now holds another session leaves its old row behind, as missing. */
export async function saveSources(tx: Tx, readings: readonly Reading[], now: Date): Promise<void> {
  const moved: Partial<Prisma.SourceCreateManyInput>[] = [];
  const made: Prisma.SourceCreateManyInput[] = [];
  for (const reading of readings) {
    const { host, batch, source, sessionId } = reading;
    if (source?.sessionId === sessionId) {
      moved.push({ id: source.id, ...columnsOf(reading) });
      continue;
    }
    if (source)
      await tx.source.updateMany({ where: { id: source.id }, data: { path: null, missingAt: now } });
    made.push({ id: crypto.randomUUID(), host, path: batch.path, sessionId, ...columnsOf(reading) });
  }
  await updateRows(tx, "Source", "id", moved);
  await insertRows(tx, "Source", made);
}
