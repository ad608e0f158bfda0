import type { JsonObject } from "@/lib/core/json";
import { marksOf } from "@/lib/loadmap/text/marks";
import type { Loaded } from "@/lib/transcripts/events";
import { isObject, objectOf, objectsOf, tagged, textOf } from "../fields";
import type { CodexReading } from "./state";

// Codex records the text of what it loads, but not which files it came from.

const MAX_MARKS = 1000;
const SUMMARY_BEGINS = / MEMORY_SUMMARY BEGINS =+\n/;
const UP_TO_SUMMARY_END = /^([\s\S]*)\n=+ MEMORY_SUMMARY ENDS/;

function summaryIn(text: string): string | undefined {
  const start = SUMMARY_BEGINS.exec(text);
  return start ? UP_TO_SUMMARY_END.exec(text.slice(start.index + start[0].length))?.[1] : undefined;
}

function loadedBy(text: string): Loaded | null {
  if (text.startsWith("<skill>")) return { paths: [tagged(text, "path")], skill: true };
  if (text.startsWith("# AGENTS.md instructions"))
    return { marks: marksOf(tagged(text, "INSTRUCTIONS"), MAX_MARKS) };
  const summary = text.startsWith("## Memory") && summaryIn(text);
  return summary ? { marks: marksOf(summary, 3) } : null;
}

/** For a message, or each in the history that replaces a context. */
export function readLoadedMessages(reading: CodexReading, messages: readonly JsonObject[]): void {
  for (const { role, content } of messages) {
    if (role !== "user" && role !== "developer") continue;
    for (const { text } of objectsOf(content)) {
      const loaded = loadedBy(textOf(text));
      if (loaded) reading.emit({ kind: "environment", loaded });
    }
  }
}

/** A full state follows all that opens a context. */
export function readWorldState(reading: CodexReading, { full, state }: JsonObject): void {
  const agents = objectOf(state).agents_md;
  if (!isObject(agents)) return;
  const marks = marksOf(textOf(agents.text), MAX_MARKS);
  reading.emit({ kind: "environment", loaded: { marks, complete: full === true } });
}
