import { hash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writePrivateFile } from "@/lib/core/home";
import { log } from "@/lib/core/log";
import type { Progress } from "@/lib/ingest/batch";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { type Entry, entrySchema, joined, progressAfter } from "./entry";

const MAX_SPOOL_BYTES = 1024 * 1024 * 1024;
/** An agent writes a line at a time, and a file for each would fill the disk with empty blocks. */
const JOINED_UP_TO_BYTES = 32 * 1024;
const ENTRY_NAME = /^([0-9a-f]{32})-(\d{12})\.json$/;

export interface Slot {
  file: string;
  bytes: number;
  at: number;
  /** It has been handed out for sending, so nothing more is joined to it. */
  sealed: boolean;
}

/** One transcript's batches, oldest first. */
interface Queue {
  slots: Slot[];
  /** As it will be once they have all arrived. */
  progress: Progress;
}

/** Batches that wait for the server. Each is a file that is replaced in one step, so a crash tears none. */
export interface Spool {
  queues: ReadonlyMap<string, Readonly<Queue>>;
  add(entry: Entry): void;
  /** Null for one that is damaged, as after a power cut. */
  read(slot: Slot): Entry | null;
  /** Removes the oldest entries of a transcript. */
  remove(path: string, count: number): void;
  isFull(): boolean;
  size(): { batches: number; bytes: number; oldestAt: number | null };
}

function read({ file }: Slot): Entry | null {
  // A fault in reading is thrown, since it may pass.
  const entry = entrySchema.safeParse(existsSync(file) && parseObject(readFileSync(file, "utf8"))).data;
  if (!entry) log.warn({ file }, "a spooled batch is damaged, and is passed over");
  return entry ?? null;
}

function slotsByTranscript(folder: string): Map<string, Slot[]> {
  const found = new Map<string, Slot[]>();
  for (const name of readdirSync(folder).sort()) {
    const file = join(folder, name);
    const [, key] = ENTRY_NAME.exec(name) ?? [];
    if (key) {
      const { size, mtimeMs } = statSync(file);
      const slots = found.get(key) ?? [];
      slots.push({ file, bytes: size, at: mtimeMs, sealed: false });
      found.set(key, slots);
    } else if (name.includes(".json.")) rmSync(file, { force: true }); // The draft of a process that was killed.
  }
  return found;
}

export function openSpool(folder: string, maxBytes: number = MAX_SPOOL_BYTES): Spool {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const queues = new Map<string, Queue>();
  let bytes = 0;
  let serial = 0;
  for (const slots of slotsByTranscript(folder).values()) {
    for (let last = slots.at(-1); last; last = slots.at(-1)) {
      serial = Math.max(serial, Number(/(\d+)\.json$/.exec(last.file)?.[1]));
      const entry = read(last);
      if (entry) {
        last.at = entry.at;
        queues.set(entry.batch.path, { slots, progress: progressAfter(entry.batch) });
        break;
      }
      rmSync(last.file);
      slots.pop();
    }
    for (const slot of slots) bytes += slot.bytes;
  }

  function write(slot: Slot, entry: Entry): void {
    const text = JSON.stringify(entry);
    writePrivateFile(slot.file, text);
    bytes += Buffer.byteLength(text) - slot.bytes;
    slot.bytes = Buffer.byteLength(text);
  }

  function add(entry: Entry): void {
    const { path } = entry.batch;
    const slots = queues.get(path)?.slots ?? [];
    const last = slots.at(-1);
    const before = last && !last.sealed && last.bytes < JOINED_UP_TO_BYTES ? read(last) : null;
    const both = before && joined(before, entry);
    if (last && both) write(last, both);
    else {
      const name = `${hash("sha256", path).slice(0, 32)}-${String(++serial).padStart(12, "0")}.json`;
      const slot = { file: join(folder, name), bytes: 0, at: entry.at, sealed: false };
      write(slot, entry);
      slots.push(slot);
    }
    queues.set(path, { slots, progress: progressAfter(entry.batch) });
  }

  return {
    queues,
    add,
    read,
    remove(path, count) {
      const slots = queues.get(path)?.slots ?? [];
      for (const slot of slots.splice(0, count)) {
        rmSync(slot.file, { force: true });
        bytes -= slot.bytes;
      }
      if (slots.length === 0) queues.delete(path);
    },
    isFull: () => bytes >= maxBytes,
    size() {
      const all = [...queues.values()];
      const oldestAt = all.reduce((oldest, { slots }) => Math.min(oldest, slots[0]?.at ?? oldest), Infinity);
      const batches = all.reduce((sum, { slots }) => sum + slots.length, 0);
      return { batches, bytes, oldestAt: batches > 0 ? Math.round(oldestAt) : null };
    },
  };
}
