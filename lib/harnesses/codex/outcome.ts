import type { Json } from "@/lib/core/json";
import type { ToolOutcome } from "@/lib/transcripts/events";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { contentText, isObject, objectOf, textOf } from "../fields";

export interface CallOutput {
  /** Null when the output does not say. */
  outcome: ToolOutcome | null;
  text: string;
}

const REFUSED =
  /^(?:(?:exec command|patch) rejected by user|rejected by user|user (?:rejected|cancelled) MCP tool call|\w+ failed[^\n]{0,4000}rejected by user)/;
const CANCELLED = /^(?:Wall time: [\d.]+ seconds\n)?aborted(?: by user|$)/;
const FAILED =
  /^(?:apply_patch verification failed|(?:exec_command|write_stdin|shell|shell_command|apply_patch|unified exec|collab \w+|tool call|resources\/\w+(?:\/list)?) (?:failed|error)|failed (?:to (?:parse|spawn|read|create)|in sandbox)|patch rejected|exec command rejected|execution error|unsupported (?:custom tool )?call|command timed out|unable to locate image|Script failed)/;

const HEADER_START = /^(?:Command|Chunk ID|Wall time|Exit code|Process (?:exited|running))[: ]/;
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)/m;

function outcomeOfExit(code: Json | undefined): ToolOutcome | null {
  if (typeof code !== "number") return null;
  return code === 0 ? "ok" : "failed";
}

/** Reads the header alone: both the command above it and the output below it may quote one. */
function readHeadedOutput(text: string): CallOutput {
  const start = text.startsWith("Command: ")
    ? Math.max(0, text.search(/\n(?:Chunk ID: \w+\n)?Wall time: /))
    : 0;
  const end = text.indexOf("\nOutput:", start);
  const header = text.slice(start, end === -1 ? start + 300 : end);
  const body = end === -1 ? text : text.slice(end + "\nOutput:\n".length);
  const code = EXIT_CODE.exec(header)?.[1];
  if (code === undefined) return { outcome: header.includes("Process running") ? "ok" : null, text: body };
  return Number(code) === 0
    ? { outcome: "ok", text: body }
    : { outcome: "failed", text: `Exit code ${code}\n${body}` };
}

export function readCallOutput(output: Json | undefined): CallOutput {
  const text = isObject(output) ? contentText(output.content ?? output.output) : contentText(output);
  if (REFUSED.test(text)) return { outcome: "refused", text };
  if (CANCELLED.test(text)) return { outcome: "cancelled", text };
  if (FAILED.test(text)) return { outcome: "failed", text };
  if (HEADER_START.test(text)) return readHeadedOutput(text);

  const wrapper = isObject(output) ? output : text.includes('"exit_code"') ? parseObject(text.trim()) : null;
  const outcome = outcomeOfExit(objectOf(wrapper?.metadata).exit_code);
  return { outcome, text: outcome ? textOf(wrapper?.output) : text };
}
