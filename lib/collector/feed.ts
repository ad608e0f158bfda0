import { messageOf } from "@/lib/core/errors";
import { isStoreDown } from "@/lib/core/store-refusal";

import {
  BATCH_VERSION,
  type Batch,
  type Cursor,
  type Opening,
  type Progress,
  type Receipt,
} from "@/lib/ingest/batch";

import { openContainer } from "@/lib/transcripts/containers";
import { detectFile } from "@/lib/transcripts/detect";
import { bearingsIn } from "./bearings";
import { feedContainer } from "./feed-container";
import { isPart, openPart } from "./open-part";
import { type Locator, placeOpening, readOpening } from "./opening";
import { fileOfSource } from "./parts";
import { NOTHING_LOST, portionsOf } from "./portions";
import { type Snapshot, takeSnapshot } from "./snapshot";

/** Until a file has been still for this long, half a line or no line at all is a write in progress. */
const STILL_AFTER_MS = 30_000;
/** Small enough that a followed file hardly waits behind one batch, and a transaction stays short. */
const LIVE_BATCH_BYTES = 512 * 1024;
const IMPORT_BATCH_BYTES = 2 * 1024 * 1024;

/** A file that is not `settled` is worth another look even if it does not change. */
export type FileOutcome = { settled: boolean } /** `parts` are the sources of a container's sessions. */ & (
  | { state: "read"; added: number; parts?: { path: string; added: number }[] }
  | { state: "unfinished" }
  /** `reason` follows the file's name: "is empty. ..." */
  | { state: "skipped"; reason: string }
);

/** Each step archives one batch. */
export type Feed = AsyncGenerator<void, FileOutcome>;

/** What a batch does not say of itself. Only one that has to wait is asked, and may get no answer if its file has gone. */
export interface Bearings {
  /** The cursor after each record. */
  cursors(): Cursor[];
  opening(): Promise<Opening | null>;
}

/** Where batches go: into the store, or to a server. */
export interface Destination {
  progress(path: string): Promise<Progress | null>;
  send(batch: Batch, bearings?: Bearings): Promise<Receipt>;
}

export interface FeedOptions {
  locate: Locator;
  /** The file will be looked at again, so what is unfinished in it can wait. */
  live: boolean;
  /** Asked of each session in a container, by the folder that it began in. */
  excludes?(folder: string): boolean;
  /** The stamps of containers' sessions as last archived. It spares asking about each at every change of one. */
  archived?: Map<string, string>;
}

export const PURGED: FileOutcome = {
  state: "skipped",
  reason: "holds a session that was purged or has expired.",
  settled: true,
};
export const UNFINISHED: FileOutcome = { state: "unfinished", settled: false };

export function isStill({ live }: FeedOptions, file: Snapshot): boolean {
  return !live || Math.abs(Date.now() - file.modifiedAt) > STILL_AFTER_MS;
}

interface Reading {
  path: string;
  file: Snapshot;
  source: Progress | null;
  still: boolean;
  locate: Locator;
}

async function openingOrRefusal({ path, still, locate }: Reading): Promise<Opening | FileOutcome> {
  const found = await detectFile(path);
  if (!found.harness) {
    if (found.cause === "empty" && !still) return UNFINISHED;
    return { state: "skipped", reason: found.reason, settled: found.cause !== "unreadable" };
  }
  const opening = await readOpening(path, found.harness);
  if (opening) return placeOpening(opening, locate);
  const reason = `holds no conversation, only ${found.harness.label}'s bookkeeping.`;
  return still ? { state: "skipped", reason, settled: true } : UNFINISHED;
}

/** Returns null when the file was replaced, or another program moved its cursor, on the way. */
async function* send(
  to: Destination,
  { path, file, source, still, locate }: Reading,
  opening: Opening | null,
  bytes: number,
): AsyncGenerator<void, FileOutcome | null> {
  const from =
    source && !opening ? { end: source.cursor.offset, lost: source.lost } : { end: 0, lost: NOTHING_LOST };
  let link = { follows: source?.cursor ?? null, opening };
  let added = 0;
  let settled = true;
  for await (const { records, ends, end, lost, last } of portionsOf(path, file, from, bytes)) {
    const cursor = { offset: end, fingerprint: file.fingerprint(end) };
    if (file.wasReplaced()) return null;
    const halfLine = last && file.hasTextAfter(end);
    const tornTail = halfLine && still;
    settled = still || !halfLine;
    const batch: Batch = {
      ...link,
      version: BATCH_VERSION,
      path,
      cursor,
      stamp: last && settled ? file.stamp : null,
      modifiedAt: file.modifiedAt,
      records,
      lost: {
        torn: lost.torn + Number(tornTail),
        oversize: lost.oversize,
        undecodable: lost.undecodable,
        tornTail,
      },
    };
    const receipt = await to.send(batch, bearingsIn(path, file, ends, locate));
    if (receipt.purged) return PURGED;
    if (!receipt.taken) return null;
    link = { follows: cursor, opening: null };
    added += receipt.added;
    if (!last) yield;
  }
  return { state: "read", added, settled };
}

async function* readOnce(
  to: Destination,
  path: string,
  options: FeedOptions,
): AsyncGenerator<void, FileOutcome | null> {
  const source = await to.progress(path);
  const file = await takeSnapshot(path, source);
  const resumes = source !== null && file.continues(source);
  if (resumes && source.stamp === file.stamp && !source.missing)
    return { state: "read", added: 0, settled: true };

  const still = isStill(options, file);
  const batchBytes = options.live ? LIVE_BATCH_BYTES : IMPORT_BATCH_BYTES;
  const container = resumes ? null : await openContainer(path);
  if (container) return yield* feedContainer(to, { ...options, path, file, still, batchBytes }, container);
  const reading = { path, file, source, still, locate: options.locate };
  const opening = resumes ? null : await openingOrRefusal(reading);
  if (opening && "state" in opening) return opening;
  return yield* send(to, reading, opening, batchBytes);
}

async function* readPart(
  to: Destination,
  part: string,
  options: FeedOptions,
): AsyncGenerator<void, FileOutcome | null> {
  const path = fileOfSource(part);
  const file = await takeSnapshot(path, null);
  const container = await openPart(part);
  if (!container) return UNFINISHED;
  const reading = { ...options, path, file, still: isStill(options, file), batchBytes: LIVE_BATCH_BYTES };
  return yield* feedContainer(to, reading, container);
}

/** Brings the archive up to date with one file, or one of its sessions, from the stored cursor. Only the store makes it throw. */
export async function* feedFile(to: Destination, path: string, options: FeedOptions): Feed {
  try {
    for (;;) {
      const outcome = yield* (isPart(path) ? readPart : readOnce)(to, path, options);
      if (outcome) return outcome;
      yield;
    }
  } catch (error) {
    if (isStoreDown(error)) throw error;
    const found = await detectFile(path);
    const reason = found.harness ? `could not be archived: ${messageOf(error)}` : found.reason;
    return { state: "skipped", reason, settled: false };
  }
}
