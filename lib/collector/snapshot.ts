import { hash } from "node:crypto";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Progress } from "@/lib/ingest/batch";
import { compressionOf } from "@/lib/transcripts/lines";
import { stampOf } from "./files";

const SAMPLED_BYTES = 2048;
const WRITE_SETTLES_MS = 25;

/** A file as it was when a reading began. */
export interface Snapshot {
  stamp: string;
  modifiedAt: number;
  compressed: boolean;
  /** Of the content before an offset. */
  fingerprint(offset: number): string;
  /** True once anything but an append has happened to it. */
  wasReplaced(): boolean;
  /** True when it is the file that `source` read, with at most more at its end. */
  continues(source: Progress): boolean;
  hasTextAfter(offset: number): boolean;
}

function readRange(path: string, from: number, to: number): Buffer {
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.alloc(Math.max(0, to - from));
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, from));
  } finally {
    closeSync(file);
  }
}

export async function takeSnapshot(path: string, source: Progress | null): Promise<Snapshot> {
  const sizeBefore = Number.parseInt(source?.stamp ?? "", 10);
  // An append sets the time before the size, and in between it looks like an edit.
  const glance = statSync(path);
  if (glance.size === sizeBefore && stampOf(glance) !== source?.stamp) await sleep(WRITE_SETTLES_MS);

  const stats = statSync(path);
  const stamp = stampOf(stats);
  const compressed = (await compressionOf(path)) !== null;
  const sample = (offset: number): string => {
    const head = readRange(path, 0, Math.min(offset, SAMPLED_BYTES));
    const tail = readRange(path, Math.max(0, offset - SAMPLED_BYTES), offset);
    return hash("sha256", Buffer.concat([head, tail]), "base64url");
  };
  const whole = sample(stats.size);
  // Offsets into a compressed file are no places on disk, so any change to one makes it another file.
  const fingerprint = (offset: number): string => (compressed ? whole : sample(offset));

  return {
    stamp,
    modifiedAt: stats.mtimeMs,
    compressed,
    fingerprint,
    wasReplaced: () => sample(stats.size) !== whole,
    continues: (known) =>
      (known.stamp === stamp || stats.size !== sizeBefore) &&
      known.cursor.fingerprint === fingerprint(known.cursor.offset),
    hasTextAfter: (offset) =>
      !compressed &&
      /[^\s\0]/.test(readRange(path, offset, Math.min(stats.size, offset + SAMPLED_BYTES)).toString()),
  };
}
