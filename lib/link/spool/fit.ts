import { isDeepStrictEqual } from "node:util";
import { takeSnapshot } from "@/lib/collector/snapshot";
import type { Batch, Cursor } from "@/lib/ingest/batch";
import { type Entry, restAfter } from "./entry";
import type { Spool } from "./spool";

/** The oldest `covered` entries are done with once `batch`, if there is one, has been taken. */
export interface Fit {
  batch: Batch | null;
  covered: number;
}

/** True if the file is still there, and both cursors are places in it as it is now. */
async function holdsBoth(path: string, cursors: readonly Cursor[]): Promise<boolean> {
  try {
    const file = await takeSnapshot(path, null);
    return cursors.every(({ offset, fingerprint }) => file.fingerprint(offset) === fingerprint);
  } catch {
    return false;
  }
}

/**
 * What to send next of a transcript's spool, to an archive that stands at `stored`. That need not be where the spool
 * begins: a reply may have been lost, or a hook may have uploaded some of the same lines in batches of its own.
 */
export async function fitToArchive(spool: Spool, head: Entry, stored: Cursor | null): Promise<Fit> {
  const { batch, session } = head;
  // From a file's start, the archive itself tells what it has.
  if (batch.opening || isDeepStrictEqual(batch.follows, stored))
    return { batch: { ...batch, follows: stored }, covered: 1 };

  if (stored) {
    let reached = batch.cursor;
    let covered = 0;
    for (const slot of spool.queues.get(batch.path)?.slots ?? []) {
      slot.sealed = true;
      const entry = covered === 0 ? head : spool.read(slot);
      if (!entry || entry.batch.opening) break;
      const rest = restAfter(entry, stored);
      if (rest) return { batch: rest, covered: covered + 1 };
      if (entry.batch.cursor.offset > stored.offset) break;
      reached = entry.batch.cursor;
      covered++;
    }
    if (covered > 0 && (await holdsBoth(batch.path, [reached, stored]))) return { batch: null, covered };
  }
  // With its session named, the archive takes those of the records that it does not know.
  return { batch: session && { ...batch, follows: stored, opening: session }, covered: 1 };
}
