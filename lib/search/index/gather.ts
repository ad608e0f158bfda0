import { clip, storable } from "@/lib/core/text";
import type { IndexedSession } from "@/lib/db/search/sessions";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import { isItem } from "@/lib/transcripts/items";
import { indexedWords } from "../text/words";
import { type Block, packBlocks } from "./blocks";
import { indexedText, PARTS, type Part } from "./parts";

const MAX_OPEN_CALLS = 100;
const MAX_NAME = 200;

export interface Message {
  item: number;
  record: number;
  at: number;
  part: Part;
  tool: string | null;
  digest: number;
  text: string;
  words: string;
}

/** A stretch of a session's items, ready to be written. */
export interface Gathered extends Pick<IndexedSession, "items" | "forkOf" | "calls"> {
  firstItem: number;
  messages: Message[];
  blocks: Block<Message>[];
}

export interface Gatherer {
  /** `record` counts from the first one. */
  add(event: TranscriptEvent, at: number, record: number): void;
  /** The length of the text so far. */
  size(): number;
  finish(): Promise<Gathered>;
}

/** Takes a session's events from the item numbered `firstItem` on. `before` is what the index knows of it. */
export function createGatherer(
  firstItem: number,
  firstRecord: number,
  before: IndexedSession | null,
): Gatherer {
  const calls = new Map<string, string>(JSON.parse(before?.calls ?? "[]"));
  const messages: Message[] = [];
  let forkOf = before?.forkOf ?? null;
  let items = firstItem;
  let size = 0;

  function toolOf(event: TranscriptEvent): string | null {
    if (event.kind !== "tool-call" && event.kind !== "tool-result") return null;
    const callId = event.callId.slice(0, MAX_NAME);
    const name =
      event.kind === "tool-call" ? storable(clip(event.name, MAX_NAME)) : (calls.get(callId) ?? null);
    if (event.kind === "tool-call") calls.set(callId, name ?? "");
    else calls.delete(callId);
    return name;
  }

  return {
    add(event, at, record) {
      if (event.kind === "identity" && event.forkOf) forkOf = storable(clip(event.forkOf, MAX_NAME));
      if (!isItem(event)) return;
      const item = items++;
      const tool = toolOf(event);
      const found = indexedText(event);
      if (!found) return;
      const { part, text, digest } = found;
      messages.push({ item, record: firstRecord + record, at, part, tool, digest, text, words: "" });
      size += text.length;
    },
    size: () => size,
    async finish() {
      // Other threads compress while this one draws the words.
      const packing = packBlocks(messages.filter(({ part }) => PARTS[part].index === "SearchTalk"));
      for (const message of messages) message.words = indexedWords(message.text);
      const open = JSON.stringify([...calls].slice(-MAX_OPEN_CALLS));
      return { firstItem, items, forkOf, calls: open, messages, blocks: await packing };
    },
  };
}
