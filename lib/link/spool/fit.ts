import { isDeepStrictEqual } from "node:util";
import { takeSnapshot } from "@/lib/collector/snapshot";
import type { Batch, Cursor } from "@/lib/ingest/batch";
import { type Entry, restAfter } from "./entry";
import type { Spool } from "./spool";

/** The oldest `covered` entries are done with once `batch`, if there is one, has been taken. */
export interface Fit {
  batch: Batch | null;
  covered: number;
  /** The archive may lack what came before, so the file is to be read again. */
  reread?: true;
}

/** True if the file is still there, and the cursor is a place in it as it is now. */
async function fileHolds(path: string, { offset, fingerprint }: Cursor): Promise<boolean> {
  try {
    return (await takeSnapshot(path, null)).fingerprint(offset) === fingerprint;
  } catch {
    return false;
  }
}

/**
 * What to send next of a transcript's spool, to an archive that stands at `stored`. That need not be where the spool
 * begins: a reply may have been lost, a hook may have uploaded some of the same lines in batches of its own, or the
 * server may have been restored from a backup.
 */
export async function fitToArchive(spool: Spool, head: Entry, stored: Cursor | null): Promise<Fit> {
  const { batch, session } = head;
  // From a file's start, the archive itself tells what it has.
  if (batch.opening || isDeepStrictEqual(batch.follows, stored))
    return { batch: { ...batch, follows: stored }, covered: 1 };

  let passed = { cursor: batch.cursor, entries: 1 };
  for (const [index, slot] of (spool.queues.get(batch.path)?.slots ?? []).entries()) {
    slot.sealed = true;
    const entry = index === 0 ? head : spool.read(slot);
    if (!stored || !entry || entry.batch.opening) break;
    const rest = restAfter(entry, stored);
    if (rest) return { batch: rest, covered: index + 1 };
    if (entry.batch.cursor.offset > stored.offset) break;
    passed = { cursor: entry.batch.cursor, entries: index + 1 };
  }
  if (await fileHolds(batch.path, passed.cursor))
    return { batch: null, covered: passed.entries, reread: true };

  // With its session named, the archive takes the records that it does not know. No file goes on from this cursor.
  const nowhere = { cursor: { offset: batch.cursor.offset, fingerprint: "" }, stamp: null };
  return {
    batch: session && { ...batch, ...nowhere, follows: stored, opening: session },
    covered: 1,
    reread: true,
  };
}
