import type { Json } from "@/lib/core/json";
import type { WordIndex } from "@/lib/db/search/entries";
import type { ItemEvent } from "@/lib/transcripts/items";
import { digestOf } from "../text/words";
import type { Speaker } from "../views";

/** Of a longer text, the first three quarters of this and the last quarter are indexed. */
export const MAX_INDEXED = 400_000;
/** The same for a tool's input or output. */
const MAX_INDEXED_TOOL_TEXT = 200_000;
const SAMPLED = 40;

/** The kinds of message in a transcript. `weight` is how much a match in one counts. */
export const PARTS = {
  prompt: { index: "SearchTalk", speaker: "user", weight: 1 },
  reply: { index: "SearchTalk", speaker: "assistant", weight: 1 },
  thinking: { index: "SearchTalk", speaker: "assistant", weight: 0.7 },
  summary: { index: "SearchTalk", speaker: "system", weight: 0.7 },
  call: { index: "SearchWork", speaker: "tool", weight: 0.5 },
  result: { index: "SearchWork", speaker: "tool", weight: 0.45 },
  notice: { index: "SearchWork", speaker: "system", weight: 0.4 },
} as const satisfies Record<string, { index: WordIndex; speaker: Speaker; weight: number }>;
export type Part = keyof typeof PARTS;

export function withinLimit(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max * 0.75)}\n…\n${text.slice(-max * 0.25)}`;
}

/** Without the fields' names, which every call of a tool shares. */
function valuesOf(input: Json): string {
  const values: string[] = [];
  const pending: (Json | undefined)[] = [input];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value === "string" || typeof value === "number") values.push(String(value));
    else if (value && typeof value === "object")
      for (const inner of Object.values(value).reverse()) pending.push(inner);
  }
  return values.join("\n");
}

/** A file that a tool shows with a number before each line is indexed as the file it is. */
function withoutLineNumbers(output: string): string {
  const [, first, second] = /^ {0,6}(\d{1,6})[→\t].*\n {0,6}(\d{1,6})[→\t]/.exec(output) ?? [];
  return Number(second) === Number(first) + 1 ? output.replace(/^ {0,6}\d{1,6}[→\t]/gm, "") : output;
}

function partOf(event: ItemEvent): { part: Part; text: string } | null {
  switch (event.kind) {
    case "prompt":
    case "summary":
    case "notice":
      return { part: event.kind, text: withinLimit(event.text ?? "", MAX_INDEXED) };
    case "reply":
      return {
        part: event.channel === "text" ? "reply" : "thinking",
        text: withinLimit(event.text, MAX_INDEXED),
      };
    case "tool-call":
      return { part: "call", text: withinLimit(valuesOf(event.input), MAX_INDEXED_TOOL_TEXT) };
    case "tool-result":
      return { part: "result", text: withoutLineNumbers(withinLimit(event.output, MAX_INDEXED_TOOL_TEXT)) };
    case "compaction":
      return null;
  }
}

/** What is indexed of an item, and a number that its copies share. Null for one without text. */
export function indexedText(event: ItemEvent): { part: Part; text: string; digest: number } | null {
  const found = partOf(event);
  if (!found?.text) return null;
  const { part, text } = found;
  const origin = "callId" in event ? event.callId : event.recordId;
  const sample = `${text.length}${text.slice(0, SAMPLED)}${text.slice(-SAMPLED)}`;
  return { part, text, digest: digestOf(`${origin}${part}${sample}`) };
}
