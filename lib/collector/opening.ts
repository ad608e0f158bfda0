import { hash } from "node:crypto";
import { isAbsolute } from "node:path";
import type { Surroundings } from "@/lib/harnesses/file-layout";
import { LAYOUTS } from "@/lib/harnesses/layout-registry";
import type { Harness } from "@/lib/harnesses/types";
import { MAX_ID_LENGTH, type Opening } from "@/lib/ingest/batch";
import type { EnvironmentEvent, IdentityEvent, TranscriptEvent } from "@/lib/transcripts/events";
import { isItem } from "@/lib/transcripts/items";
import { readRecords } from "@/lib/transcripts/lines";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { redactRecordLine } from "@/lib/transcripts/redact";
import { defaultBranchOf, locateCheckout, remoteOf } from "./checkout";
import { statOf } from "./files";

const REMEMBERED_MS = 30_000;
const MAX_PLACES = 1000;
/** How far past the first word of a conversation its id and folder are looked for. */
const ITEMS_SEARCHED = 50;

type Place = Pick<Opening, "checkout" | "remoteUrl">;
export type Locator = (cwd: string | null) => Promise<Place>;

async function placeOf(cwd: string | null): Promise<Place> {
  const found = cwd && isAbsolute(cwd) && statOf(cwd) ? await locateCheckout(cwd) : null;
  if (!found) return { checkout: null, remoteUrl: null };
  const { root, mainDir, remoteUrl } = found;
  return {
    checkout: { root, mainDir, defaultBranch: await defaultBranchOf(root, await remoteOf(root)) },
    remoteUrl,
  };
}

/** A backlog has hundreds of sessions to each folder, and git need be asked only once. */
export function createLocator(): Locator {
  const places = new Map<string | null, { at: number; place: Place }>();
  return async (cwd) => {
    const known = places.get(cwd);
    if (known && performance.now() - known.at < REMEMBERED_MS) return known.place;
    const place = await placeOf(cwd);
    if (places.size >= MAX_PLACES) places.clear();
    places.set(cwd, { at: performance.now(), place });
    return place;
  };
}

interface Clues extends Pick<EnvironmentEvent, "cwd" | "remoteUrl"> {
  identity?: IdentityEvent;
  /** The record with the conversation's first item. */
  firstLine?: string;
  items: number;
  /** It holds more than notices. */
  spoken?: boolean;
}

function note(clues: Clues, event: TranscriptEvent, line: string): void {
  if (event.kind === "identity") clues.identity ??= event;
  else if (event.kind === "environment") {
    clues.cwd ??= event.cwd;
    clues.remoteUrl ??= event.remoteUrl;
  } else if (isItem(event)) {
    clues.firstLine ??= line;
    clues.items++;
    clues.spoken ||= event.kind !== "notice";
  }
}

type Texts = AsyncIterable<string> | Iterable<string>;

async function gatherClues(texts: Texts, harness: Harness): Promise<Clues> {
  const reader = harness.createReader();
  const clues: Clues = { items: 0 };
  for await (const text of texts) {
    const line = redactRecordLine(text);
    reader.read(parseObject(line) ?? {}, (event) => note(clues, event, line));
    if ((clues.identity && clues.cwd) || (clues.spoken && clues.items > ITEMS_SEARCHED)) break;
  }
  return clues;
}

function shortId(id: string): string {
  return id.length > MAX_ID_LENGTH ? hash("sha256", id) : id;
}

export type Unplaced = Omit<Opening, "checkout">;

/** Which session these records are. Null while they are nothing but bookkeeping. */
export async function findOpening(
  texts: Texts,
  path: string,
  harness: Harness,
  surroundings?: () => Surroundings,
): Promise<Unplaced | null> {
  const { identity, firstLine, spoken, cwd, remoteUrl } = await gatherClues(texts, harness);
  // A file that has lost its header is known by how it begins.
  const sessionId =
    identity?.sessionId ?? (spoken && firstLine && `unnamed-${hash("sha256", firstLine).slice(0, 16)}`);
  if (!sessionId) return null;
  const around = surroundings?.() ?? LAYOUTS.get(harness.id)?.surroundings?.(path, sessionId) ?? {};
  const parent = identity?.parentSessionId ?? around.parentSessionId;
  return {
    harness: harness.id,
    sessionId: shortId(sessionId),
    role: around.parentSessionId ? "subagent" : (identity?.role ?? "main"),
    parentSessionId: parent ? shortId(parent) : null,
    cwd: around.cwd ?? cwd ?? null,
    remoteUrl: remoteUrl ?? null,
  };
}

export async function placeOpening(opening: Unplaced, locate: Locator): Promise<Opening> {
  const { checkout, remoteUrl } = await locate(opening.cwd);
  return { ...opening, checkout, remoteUrl: remoteUrl ?? opening.remoteUrl };
}

async function* linesOf(path: string): AsyncGenerator<string> {
  for await (const { records } of readRecords(path, { growing: true }))
    for (const { text } of records) yield text;
}

/** For a file of records, one a line. */
export function readOpening(path: string, harness: Harness): Promise<Unplaced | null> {
  return findOpening(linesOf(path), path, harness);
}
