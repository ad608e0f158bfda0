import { hash } from "node:crypto";
import { isAbsolute } from "node:path";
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
    places.set(cwd, { at: performance.now(), place });
    return place;
  };
}

interface Clues extends Pick<EnvironmentEvent, "cwd" | "remoteUrl"> {
  identity?: IdentityEvent;
  /** The record with the conversation's first item. */
  firstLine?: string;
  items: number;
}

function note(clues: Clues, event: TranscriptEvent, line: string): void {
  if (event.kind === "identity") clues.identity ??= event;
  else if (event.kind === "environment") {
    clues.cwd ??= event.cwd;
    clues.remoteUrl ??= event.remoteUrl;
  } else if (isItem(event)) {
    clues.firstLine ??= line;
    clues.items++;
  }
}

async function gatherClues(path: string, harness: Harness): Promise<Clues> {
  const reader = harness.createReader();
  const clues: Clues = { items: 0 };
  for await (const { records } of readRecords(path, { growing: true })) {
    for (const { text } of records) {
      const line = redactRecordLine(text);
      reader.read(parseObject(line) ?? {}, (event) => note(clues, event, line));
      if ((clues.identity && clues.cwd) || clues.items > ITEMS_SEARCHED) return clues;
    }
  }
  return clues;
}

function shortId(id: string): string {
  return id.length > MAX_ID_LENGTH ? hash("sha256", id) : id;
}

/** Which session a file holds and where that ran. Null while it holds nothing but bookkeeping. */
export async function readOpening(path: string, harness: Harness, locate: Locator): Promise<Opening | null> {
  const { identity, firstLine, cwd, remoteUrl } = await gatherClues(path, harness);
  // A file that has lost its header is known by how it begins.
  const sessionId = identity?.sessionId ?? (firstLine && `unnamed-${hash("sha256", firstLine).slice(0, 16)}`);
  if (!sessionId) return null;
  const place = await locate(cwd ?? null);
  return {
    harness: harness.id,
    sessionId: shortId(sessionId),
    role: identity?.role ?? "main",
    parentSessionId: identity?.parentSessionId ? shortId(identity.parentSessionId) : null,
    cwd: cwd ?? null,
    remoteUrl: place.remoteUrl ?? remoteUrl ?? null,
    checkout: place.checkout,
  };
}
