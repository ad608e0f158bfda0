import type { JsonObject } from "@/lib/core/json";
import { noProblems, type Problems } from "../problems";
import type { Encoding } from "./encoding";
import { parseObject, salvage } from "./salvage";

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
    this.odd = bytes.length < joined.length ? joined.subarray(-1) : null;

    const batch = this.emptyBatch();
    let start = 0;
    for (let at = findNewline(bytes, 0); at !== -1; at = findNewline(bytes, start)) {
      this.hold(bytes.subarray(start, at));
      this.takeLine(batch, unit);
      start = at + unit;
    }
    if (start < bytes.length) this.hold(bytes.subarray(start));
    return batch;
  }

  /** Takes a last line that has no newline. In a growing file it is left until all of it parses. */
  finish(growing: boolean): RecordBatch {
    const untouched = this.emptyBatch();
    const batch = this.emptyBatch();
    this.takeLine(batch, 0);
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
    else this.parts.push(part);
  }

  private takeLine(batch: RecordBatch, newlineBytes: number): void {
    batch.end = this.lineStart + this.length + newlineBytes;
    if (this.length > this.maxLineBytes) batch.problems.oversize++;
    else this.parse((this.parts.length === 1 && this.parts[0]) || Buffer.concat(this.parts), batch);
    this.lineStart = batch.end;
    this.parts = [];
    this.length = 0;
  }

  private parse(bytes: Buffer, batch: RecordBatch): void {
    const line = this.encoding.decode(bytes);
    const undecodable = line.includes("\uFFFD") && !this.encoding.isValid(bytes);
    if (undecodable) batch.problems.undecodable++;

    // Trimming also drops a carriage return and a byte order mark.
    const text = line.trim();
    const record = parseObject(text);
    if (record) {
      batch.records.push({ record, text, end: batch.end });
      return;
    }
    const { found, torn } = salvage(line);
    if (torn && !undecodable) batch.problems.torn++;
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
