import { type LostLines, MAX_BATCH_RECORDS } from "@/lib/ingest/batch";
import { readRecords } from "@/lib/transcripts/lines";
import { redactRecordLine } from "@/lib/transcripts/redact";
import type { Snapshot } from "./snapshot";

/** What goes into one batch. */
export interface Portion {
  records: string[];
  /** The offset after each record. */
  ends: number[];
  /** The offset from which to read on. */
  end: number;
  lost: LostLines;
  last: boolean;
}

export const NOTHING_LOST: LostLines = { torn: 0, oversize: 0, undecodable: 0, tornTail: false };

/** Cuts the rest of a file into redacted portions of about `bytes`. The last may be empty. */
export async function* portionsOf(
  path: string,
  file: Snapshot,
  from: Pick<Portion, "end" | "lost">,
  bytes: number,
): AsyncGenerator<Portion> {
  // A torn last line lies after the cursor, so it is about to be read again.
  const lost = { ...from.lost, torn: from.lost.torn - Number(from.lost.tornTail), tornTail: false };
  let records: string[] = [];
  let ends: number[] = [];
  let start = from.end;
  let end = start;
  const cut = (last: boolean): Portion => {
    const portion = { records, ends, end, lost: { ...lost }, last };
    records = [];
    ends = [];
    start = end;
    return portion;
  };

  for await (const batch of readRecords(path, { from: start, growing: !file.compressed })) {
    for (const record of batch.records) {
      if (records.length === MAX_BATCH_RECORDS) yield cut(false);
      records.push(redactRecordLine(record.text));
      ends.push(record.end);
      end = record.end;
    }
    end = batch.end;
    for (const kind of ["torn", "oversize", "undecodable"] as const) lost[kind] += batch.problems[kind];
    if (end - start >= bytes) yield cut(false);
  }
  yield cut(true);
}
