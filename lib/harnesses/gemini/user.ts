import type { JsonObject } from "@/lib/core/json";
import { clip } from "@/lib/core/text";
import type { Picture } from "@/lib/transcripts/events";
import { isWakeText } from "@/lib/wake/marker";
import { objectOf, textOf } from "../fields";
import { looksLikeSummary } from "./compression";
import { withoutLeadingHookText } from "./hook-text";
import { type GeminiReading, partsOf, picturesIn } from "./state";
import { readResponse } from "./tools";

const MAX_HELD = 100_000;
const PREAMBLE = /^(?:<session_context>|This is the Gemini CLI\. We are setting up the context)/;
const WORKING_FOLDER = /(?:working in the directory: |Workspace Directories:\*\*\s{1,9}- )([^\r\n]{1,1000})/;
const MACHINE_TEXT =
  /^(?:System: |\[Function Response: |Here is (?:a summary of changes in )?the user's editor context)/;
const LOCAL_COMMAND = /^(?:\/[a-z][\w-]{0,40}(?:\s|$)|I ran the following shell command:)/;

function ownText(parts: readonly JsonObject[], found: (text: string) => void = () => {}): string {
  const texts = parts.map((part) => withoutLeadingHookText(textOf(part.text), found));
  return texts.filter(Boolean).join("\n");
}

export function prompt(reading: GeminiReading, text: string, pictures?: Picture[]): void {
  const { state } = reading;
  const origin = isWakeText(text) ? "wake" : state.role === "subagent" ? "task" : "human";
  state.inTurn = true;
  reading.emit({ kind: "prompt", origin, text, images: pictures?.length ?? 0, pictures });
}

export function readUser(reading: GeminiReading, message: JsonObject, restarted: boolean): void {
  const parts = partsOf(message.content);
  const responses = parts.filter((part) => part.functionResponse);
  for (const part of responses) readResponse(reading, objectOf(part.functionResponse));
  const text = ownText(parts, (added) => reading.notice("hook", added));
  const pictures = picturesIn(message.content);
  if (responses.length > 0 || (!text && !pictures)) return;

  // What was typed, where a command or a file reference was expanded for the model.
  const typed = ownText(partsOf(message.displayContent));
  if (PREAMBLE.test(text)) {
    reading.observe({ cwd: WORKING_FOLDER.exec(text)?.[1]?.trim() });
    // A summary may follow it.
    reading.state.restarted = restarted;
  } else if (MACHINE_TEXT.test(text)) reading.notice("system", text);
  else if (LOCAL_COMMAND.test(text)) reading.notice("command", text);
  else if (!typed && !pictures && (looksLikeSummary(text) || (restarted && text.length < MAX_HELD))) {
    reading.state.held = { id: textOf(message.id), text: clip(text, MAX_HELD) };
  } else prompt(reading, typed || text, pictures);
}
