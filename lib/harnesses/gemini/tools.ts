import type { Json, JsonObject } from "@/lib/core/json";
import { objectOf, textOf } from "../fields";
import { fingerprint } from "../seen-ids";
import { describeTool, type ToolKinds } from "../tool-use";
import { withoutTrailingHookText } from "./hook-text";
import { type GeminiReading, partsOf, picturesIn, spokenText } from "./state";

const KINDS: ToolKinds = new Map([
  ["read_file", "read"],
  ["write_file", "write"],
  ["replace", "write"],
  ["run_shell_command", "shell"],
]);
const CANCELLED_SALT = 2;
const TRAILER_LENGTH = 1000;
const AFTER_EXIT_CODE = /^(?:Signal:|Background PIDs:|Process Group PGID:|<\/untrusted_context>|$)/;

/** Only the lines that the harness puts after the command's own output are read. */
function exitedBadly(output: string): boolean {
  const lines = output.slice(-TRAILER_LENGTH).split(/\r?\n/);
  return /^Exit Code: -?[1-9]/.test(lines.findLast((line) => !AFTER_EXIT_CODE.test(line)) ?? "");
}

function outputOf({ response }: JsonObject): string {
  const { output, error, content } = objectOf(response);
  return textOf(error) || textOf(output) || spokenText(content);
}

/** A call's result may hold those of its siblings too. */
function responseTo(id: string, result: Json | undefined): JsonObject {
  const responses = partsOf(result).flatMap((part) =>
    part.functionResponse ? [objectOf(part.functionResponse)] : [],
  );
  return responses.find((response) => response.id === id) ?? responses[0] ?? {};
}

function finish(
  reading: GeminiReading,
  id: string,
  name: string,
  failed: boolean,
  returned: string,
  call: JsonObject = {},
): void {
  if (reading.seen.has(fingerprint(id, CANCELLED_SALT))) return;
  const output = withoutTrailingHookText(returned);
  const bad = failed || (KINDS.get(name) === "shell" && exitedBadly(output));
  reading.result(id, bad ? "failed" : "ok", output, {
    pictures: picturesIn(call.result),
    agentId: textOf(call.agentId) || undefined,
  });
}

export function readCall(reading: GeminiReading, call: JsonObject, fallbackId: string): void {
  const id = textOf(call.id) || fallbackId;
  const name = textOf(call.name);
  if (name && !reading.hasCall(id))
    reading.call(id, describeTool(KINDS, name, call.args, reading.environment.cwd));
  if (!reading.hasCall(id)) return;
  const response = responseTo(id, call.result);
  const output = outputOf(response) || spokenText(call.result) || textOf(call.resultDisplay);
  if (call.status === "success" || call.status === "error") {
    finish(reading, id, name || textOf(response.name), call.status === "error", output, call);
  } else if (call.status === "cancelled" && reading.seen.add(fingerprint(id, CANCELLED_SALT))) {
    // It has neither worked nor failed, so it gets no result.
    reading.notice("system", `${name || "A call"} was cancelled. ${output}`.trim());
  }
}

/** Results are also sent back to the model as a user message. Only there has a hook's text reached it. */
export function readResponse(reading: GeminiReading, response: JsonObject): void {
  const id = textOf(response.id);
  const output = outputOf(response);
  if (reading.hasCall(id))
    finish(reading, id, textOf(response.name), Boolean(objectOf(response.response).error), output);
  withoutTrailingHookText(output, (added) => reading.notice("hook", added));
}
