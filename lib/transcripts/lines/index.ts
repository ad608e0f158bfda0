import { isWatchbillError } from "@/lib/core/errors";
import { LIMITS } from "@/lib/limits/limits";
import { compressionOf, readBytes, readHead } from "./bytes";
import { encodingOf } from "./encoding";
import { type RecordBatch, RecordSplitter } from "./splitter";

export { compressionOf } from "./bytes";
export type { FileRecord, RecordBatch } from "./splitter";

export const MAX_LINE_BYTES = LIMITS.lineBytes;

export interface ReadOptions {
  /** An `end` from an earlier read. In a compressed file, offsets count the decompressed bytes. */
  from?: number;
  /** The file may still be written to, so a broken last line is waited for instead of counted. */
  growing?: boolean;
  maxLineBytes?: number;
}

/** Streams a JSON Lines file, plain, gzip or zstd. It throws only if the file itself cannot be read. */
export async function* readRecords(path: string, options: ReadOptions = {}): AsyncGenerator<RecordBatch> {
  const { from = 0, growing = false, maxLineBytes = MAX_LINE_BYTES } = options;
  const compression = compressionOf(path);
  const splitter = new RecordSplitter(encodingOf(await readHead(path, compression, 2)), from, maxLineBytes);
  let end = from;
  let damaged = false;
  try {
    for await (const chunk of readBytes(path, compression, from)) {
      const batch = splitter.push(chunk);
      if (batch.end > end) yield batch;
      end = batch.end;
    }
  } catch (error) {
    if (compression === null || isWatchbillError(error) || (error as NodeJS.ErrnoException).syscall)
      throw error;
    damaged = !growing;
  }
  const last = splitter.finish(growing);
  if (damaged) last.problems.torn = 1;
  if (last.end > end || damaged) yield last;
}
