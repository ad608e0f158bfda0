import { clip } from "@/lib/core/text";
import { formatRef } from "@/lib/github/refs";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import { type RefScope, refsIn } from "./lane-clues";

const MAX_PROMPT = 8000;
const MAX_RESPONSE = 8000;
const MAX_THOUGHT = 2000;
const MAX_LISTED = 50;
const MAX_LISTED_LENGTH = 500;

/** A prompt and the work on it. Work at the start of a file, before any prompt, is a turn too. */
export interface Turn {
  /** The harness's id for the record that began it, which a fork's copy shares. */
  recordId: string | null;
  /** Where it begins among its session's items. */
  item: number;
  prompted: boolean;
  at: number;
  open: boolean;
  model: string | null;
  prompt: string;
  thought: string;
  response: string;
  toolCalls: number;
  tools: string[];
  files: string[];
  refs: string[];
}

export function beginTurn(start: Pick<Turn, "recordId" | "item" | "prompted" | "at">): Turn {
  const texts = { prompt: "", thought: "", response: "" };
  return { ...start, ...texts, open: true, model: null, toolCalls: 0, tools: [], files: [], refs: [] };
}

/** The end of a long turn holds its outcome, so the beginning is what goes. */
function keepLatest(earlier: string, text: string, max: number): string {
  const joined = [earlier, clip(text.trim(), max)].filter(Boolean).join("\n\n");
  return joined.length > max ? `…${joined.slice(1 - max).replace(/^[\uDC00-\uDFFF]/, "")}` : joined;
}

function addTo(list: string[], values: readonly string[]): void {
  for (const value of values.slice(0, MAX_LISTED)) {
    const entry = clip(value, MAX_LISTED_LENGTH);
    if (!list.includes(entry) && list.push(entry) > MAX_LISTED) list.shift();
  }
}

export function extendTurn(turn: Turn, event: TranscriptEvent, scope: RefScope): void {
  const noteRefs = (text: string): void => addTo(turn.refs, refsIn(text, scope).map(formatRef));
  if (event.kind === "prompt") {
    turn.prompt = clip(event.text, MAX_PROMPT);
    noteRefs(event.text);
  } else if (event.kind === "reply" && event.channel === "thinking") {
    turn.thought = keepLatest(turn.thought, event.text, MAX_THOUGHT);
  } else if (event.kind === "reply") {
    turn.response = keepLatest(turn.response, event.text, MAX_RESPONSE);
    noteRefs(event.text);
  } else if (event.kind === "tool-call") {
    turn.toolCalls++;
    addTo(turn.tools, [event.name]);
    addTo(turn.files, event.writes);
    if (/\bgh (?:pr|issue|api) /.test(event.subject)) noteRefs(event.subject);
  }
  // A stop hook can send the agent back to work after its reply.
  turn.open = event.kind !== "turn-end" && !(event.kind === "reply" && event.mayEndTurn);
}
