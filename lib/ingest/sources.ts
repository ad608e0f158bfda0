import { toJson } from "@/lib/db/json";
import type { Reader, Source, Tx } from "@/lib/db/types";
import type { Batch, Cursor } from "./batch";

export function findSource(db: Reader, host: string, path: string): Promise<Source | null> {
  return db.source.findUnique({ where: { host_path: { host, path } } });
}

export function cursorOf(source: Source | null): Cursor | null {
  return source && { offset: Number(source.cursor), fingerprint: source.fingerprint };
}

/** Stores the file's cursor. A file that now holds another session leaves its old row behind, as missing. */
export async function saveSource(
  tx: Tx,
  known: Source | null,
  batch: Batch,
  facts: { host: string; sessionId: string; matched: number | null; unknown: number; now: Date },
): Promise<void> {
  const { host, sessionId, matched, unknown, now } = facts;
  const { path, stamp, cursor } = batch;
  const problems = toJson({ ...batch.lost, unknown });
  const data = {
    cursor: cursor.offset,
    fingerprint: cursor.fingerprint,
    stamp,
    matched,
    problems,
    missingAt: null,
  };
  if (known?.sessionId === sessionId) {
    await tx.source.updateMany({ where: { id: known.id }, data });
  } else {
    if (known) await tx.source.updateMany({ where: { id: known.id }, data: { path: null, missingAt: now } });
    await tx.source.create({ data: { ...data, host, path, sessionId }, select: { id: true } });
  }
}
