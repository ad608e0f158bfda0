import type { JsonObject } from "@/lib/core/json";
import { noProblems, type Problems } from "../problems";
import type { Encoding } from "./encoding";
import { nestsTooDeep, parseObject, salvage } from "./salvage";

export interface FileRecord {
  record: JsonObject;
  /** Its JSON as written, not yet redacted. */
  text: string;
  /** The offset just after it, from which reading can go on. */
  end: number;
}

export interface RecordBatch {
  records: FileRecord[];
  /** Of this batch's lines alone. `unknown` is left for the format reader to count. */
  problems: Problems;
  /** The offset after the batch's last line, usable or not. */
  end: number;
}

/** Cuts a stream of bytes into records. It holds one line at a time, and none past the limit. */
export class RecordSplitter {
  private readonly encoding: Encoding;
  private readonly maxLineBytes: number;
  private lineStart: number;
  private parts: Buffer[] = [];
  private length = 0;
  /** Half a UTF-16 unit, left over from the last chunk. */
  private odd: Buffer | null = null;

  constructor(encoding: Encoding, from: number, maxLineBytes: number) {
    this.encoding = encoding;
    this.lineStart = from;
    this.maxLineBytes = maxLineBytes;
  }

  push(chunk: Buffer): RecordBatch {
    const { unit, findNewline } = this.encoding;
    const joined = this.odd ? Buffer.concat([this.odd, chunk]) : chunk;
    const bytes = joined.subarray(0, joined.length - (joined.length % unit));
    this.odd = bytes.length < joined.length ? Buffer.from(joined.subarray(-1)) : null;

    const batch = this.emptyBatch();
    let start = 0;
    for (let at = findNewline(bytes, 0); at !== -1; at = findNewline(bytes, start)) {
      this.takeLine(bytes, start, at, unit, batch);
      start = at + unit;
    }
    if (start < bytes.length) this.hold(bytes.subarray(start));
    return batch;
  }

  /** Takes a last line that has no newline. In a growing file it is left until all of it parses. */
  finish(growing: boolean): RecordBatch {
    const untouched = this.emptyBatch();
    const batch = this.emptyBatch();
    this.takeLine(Buffer.alloc(0), 0, 0, 0, batch);
    const { torn, oversize, undecodable } = batch.problems;
    const whole = batch.records.length > 0 && torn + oversize + undecodable === 0;
    return growing && !whole ? untouched : batch;
  }

  private emptyBatch(): RecordBatch {
    return { records: [], problems: noProblems(), end: this.lineStart };
  }

  private hold(part: Buffer): void {
    this.length += part.length;
    if (this.length > this.maxLineBytes) this.parts = [];
    else this.parts.push(Buffer.from(part));
  }

  /** The line is whatever is held, and then `bytes` from `start` to `end`. */
  private takeLine(
    bytes: Buffer,
    start: number,
    end: number,
    newlineBytes: number,
    batch: RecordBatch,
  ): void {
    const length = this.length + end - start;
    batch.end = this.lineStart + length + newlineBytes;
    if (length > this.maxLineBytes) batch.problems.oversize++;
    else if (this.length === 0) this.parse(bytes, start, end, batch);
    else this.parse(Buffer.concat([...this.parts.splice(0), bytes.subarray(start, end)]), 0, length, batch);
    this.lineStart = batch.end;
    if (this.length > 0) this.parts = [];
    this.length = 0;
  }

  private parse(bytes: Buffer, start: number, end: number, batch: RecordBatch): void {
    const line = this.encoding.decode(bytes, start, end);
    const undecodable = line.includes("\uFFFD") && !this.encoding.isValid(bytes.subarray(start, end));
    if (undecodable) batch.problems.undecodable++;

    // Trimming also drops a carriage return and a byte order mark.
    const text = line.trim();
    const record = parseObject(text);
    if (record) {
      batch.records.push({ record, text, end: batch.end });
      return;
    }
    const { found, torn } = salvage(line);
    if (torn && !undecodable) batch.problems[nestsTooDeep(text) ? "oversize" : "torn"]++;
    let offset = this.lineStart;
    let index = 0;
    for (const object of found) {
      // Replaced bytes have no known length, so such a line can only be resumed from its start.
      if (!undecodable) offset += this.encoding.byteLength(line.slice(index, object.end));
      index = object.end;
      batch.records.push({ ...object, end: object === found.at(-1) ? batch.end : offset });
    }
  }
}
