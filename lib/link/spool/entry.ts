import { z } from "zod";
import type { Bearings } from "@/lib/collector/feed";
import {
  type Batch,
  batchSchema,
  type Cursor,
  MAX_BATCH_RECORDS,
  openingSchema,
  type Progress,
} from "@/lib/ingest/batch";

/** Enough of a fingerprint to tell two versions of a file apart. */
const MARK_LENGTH = 12;

export const entrySchema = z.object({
  batch: batchSchema,
  /** Places inside the batch at which someone else's upload may have ended: a cursor, and how many records it covers. */
  marks: z.array(z.tuple([z.string(), z.number()])),
  /** Which session it is of. A batch from the middle of a file does not say. */
  session: openingSchema.nullable(),
  at: z.number(),
});
/** A batch that waits, with what is needed to fit it to the archive when its file is no longer there to ask. */
export type Entry = z.infer<typeof entrySchema>;

const markOf = ({ offset, fingerprint }: Cursor): string => `${offset}:${fingerprint.slice(0, MARK_LENGTH)}`;

export async function entryFor(batch: Batch, bearings: Bearings | undefined): Promise<Entry> {
  const marks = (bearings?.cursors() ?? []).map((cursor, index): [string, number] => [
    markOf(cursor),
    index + 1,
  ]);
  return {
    batch,
    marks: [...marks, [markOf(batch.cursor), batch.records.length]],
    session: batch.opening ?? (await bearings?.opening()) ?? null,
    at: Date.now(),
  };
}

/** One entry for both. Null where the second does not simply go on from the first. */
export function joined(first: Entry, second: Entry): Entry | null {
  const { follows, opening, records } = first.batch;
  const goesOn =
    !second.batch.opening &&
    second.batch.follows &&
    markOf(second.batch.follows) === markOf(first.batch.cursor);
  if (!goesOn || records.length + second.batch.records.length > MAX_BATCH_RECORDS) return null;
  const later = second.marks.map(([mark, count]): [string, number] => [mark, records.length + count]);
  return {
    batch: { ...second.batch, follows, opening, records: [...records, ...second.batch.records] },
    marks: [...first.marks, ...later],
    session: first.session ?? second.session,
    at: first.at,
  };
}

/** What is left of it once the archive has come to a cursor. Null if that is no place in it. */
export function restAfter({ batch, marks }: Entry, cursor: Cursor): Batch | null {
  const count = marks.find(([mark]) => mark === markOf(cursor))?.[1];
  if (count === undefined) return null;
  return { ...batch, follows: cursor, opening: null, records: batch.records.slice(count) };
}

export function progressAfter({ cursor, stamp, lost }: Batch): Progress {
  return { cursor, stamp, lost, missing: false };
}
