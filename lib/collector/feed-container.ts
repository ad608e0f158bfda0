import { hash } from "node:crypto";
import type { Conversation } from "@/lib/harnesses/file-layout";
import type { Harness } from "@/lib/harnesses/types";
import { BATCH_VERSION, type Batch, type Cursor, MAX_BATCH_RECORDS, type Opening } from "@/lib/ingest/batch";
import type { OpenContainer } from "@/lib/transcripts/containers";
import { redactRecordLine } from "@/lib/transcripts/redact";
import type { Destination, FeedOptions, FileOutcome } from "./feed";
import { findOpening, placeOpening } from "./opening";
import { partPath } from "./parts";
import { NOTHING_LOST } from "./portions";

export interface ContainerReading extends FeedOptions {
  path: string;
  file: { stamp: string; modifiedAt: number };
  /** Nothing is writing to it, so damage is counted instead of waited out. */
  still: boolean;
  batchBytes: number;
}

/** `moved`: another program moved the cursor. `later`: worth another look. */
type Result = { added: number; settled: boolean } | "moved" | "empty" | "later";

function cursorAfter({ text, end }: { text: string | null; end: number }): Cursor {
  return { offset: end, fingerprint: hash("sha256", text ?? "", "base64url") };
}

function continues(conversation: Conversation, cursor: Cursor): boolean {
  const [last] = conversation.stamp ? conversation.records(cursor.offset - 1) : [];
  return last?.end === cursor.offset && cursorAfter(last).fingerprint === cursor.fingerprint;
}

function* textsOf(conversation: Conversation): Generator<string> {
  for (const { text } of conversation.records(0)) if (text !== null) yield text;
}

/** A rewritten conversation is sent again from its start, and the archive takes what it lacks. */
async function* feedConversation(
  to: Destination,
  reading: ContainerReading,
  harness: Harness,
  conversation: Conversation,
): AsyncGenerator<void, Result> {
  const path = partPath(reading.path, conversation.key);
  const stamp = conversation.stamp ?? reading.file.stamp;
  const source = await to.progress(path);
  if (source?.stamp === stamp && !source.missing) return { added: 0, settled: true };

  const found = await findOpening(textsOf(conversation), reading.path, harness, conversation.surroundings);
  if (!found) return "empty";
  if (found.cwd && reading.excludes?.(found.cwd)) return "later";
  const resumed = source && continues(conversation, source.cursor) ? source : null;
  let link = {
    follows: source?.cursor ?? null,
    opening: resumed ? null : await placeOpening(found, reading.locate),
  };
  let cursor = resumed?.cursor ?? { offset: 0, fingerprint: "" };
  let torn = resumed?.lost.torn ?? 0;
  let halfWritten = false;
  let added = 0;

  const rest = conversation.records(cursor.offset)[Symbol.iterator]();
  for (let next = rest.next(); ; ) {
    const records: string[] = [];
    const cursors: Cursor[] = [];
    for (let bytes = 0; !next.done && bytes < reading.batchBytes && records.length < MAX_BATCH_RECORDS; ) {
      const { text } = next.value;
      if (text !== null) records.push(redactRecordLine(text));
      else if (reading.still || conversation.stamp) torn++;
      else halfWritten = true;
      bytes += text?.length ?? 0;
      cursor = cursorAfter(next.value);
      if (text !== null) cursors.push(cursor);
      next = rest.next();
    }
    const batch: Batch = {
      ...link,
      version: BATCH_VERSION,
      path,
      cursor,
      stamp: next.done && !halfWritten ? stamp : null,
      modifiedAt: conversation.modifiedAt ?? reading.file.modifiedAt,
      records,
      lost: { ...NOTHING_LOST, torn },
    };
    const opening = (): Promise<Opening> => placeOpening(found, reading.locate);
    const receipt = await to.send(batch, { cursors: () => cursors, opening });
    if (receipt.purged) return "empty";
    if (!receipt.taken) return "moved";
    link = { follows: cursor, opening: null };
    added += receipt.added;
    yield;
    if (next.done) return { added, settled: !halfWritten };
  }
}

/** Archives each session in the file, and closes it. Null when it has to be read again. */
export async function* feedContainer(
  to: Destination,
  reading: ContainerReading,
  { harness, conversations, close }: OpenContainer,
): AsyncGenerator<void, FileOutcome | null> {
  const parts: { path: string; added: number }[] = [];
  let settled = true;
  try {
    // The newest first for someone who is watching; else the oldest, which puts a session before its forks.
    for (const conversation of reading.live ? conversations : conversations.toReversed()) {
      const path = partPath(reading.path, conversation.key);
      const { stamp } = conversation;
      const unchanged = stamp !== undefined && reading.archived?.get(path) === stamp;
      const result = unchanged
        ? { added: 0, settled: true }
        : yield* feedConversation(to, reading, harness, conversation);
      if (result === "moved") return null;
      if (result === "empty") continue;
      settled &&= result !== "later" && result.settled;
      if (result === "later") continue;
      if (stamp) reading.archived?.set(path, stamp);
      parts.push({ path, added: result.added });
    }
  } finally {
    close?.();
  }
  if (parts.length > 0)
    return { state: "read", added: parts.reduce((sum, { added }) => sum + added, 0), parts, settled };
  if (!reading.still || !settled) return { state: "unfinished", settled: false };
  return {
    state: "skipped",
    reason: `holds no conversation, only ${harness.label}'s bookkeeping or purged sessions.`,
    settled,
  };
}
