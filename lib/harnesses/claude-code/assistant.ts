import type { JsonObject } from "@/lib/core/json";
import type { FileEdit, Spent } from "@/lib/transcripts/events";
import { contentText, countOf, objectOf, objectsOf, textOf } from "../fields";
import { type FileUse, resolvePath, shellFileUse, subjectOf } from "../file-use";
import type { ClaudeReading } from "./state";
import { endTurn, settleCommand } from "./turns";

const WRITERS = new Set(["Edit", "MultiEdit", "Write", "NotebookEdit"]);
const READERS = new Set(["Read", "NotebookRead"]);
const RATE_LIMIT =
  /^(?:API Error: (?:429|Rate limit)|Claude (?:AI )?usage limit reached|You've hit your|You're out of|[\w -]{0,20}limit reached)/i;

function fileUseOf(name: string, input: JsonObject, folder: string | undefined): FileUse {
  if (name === "Bash") return shellFileUse(textOf(input.command), folder);
  const path = textOf(input.file_path) || textOf(input.notebook_path);
  const files = path ? [resolvePath(path, folder)] : [];
  return { reads: READERS.has(name) ? files : [], writes: WRITERS.has(name) ? files : [] };
}

function editsOf(name: string, input: JsonObject): FileEdit[] | undefined {
  const path = textOf(input.file_path);
  if (name === "Write") return [{ path, before: null, after: textOf(input.content) }];
  if (name !== "Edit" && name !== "MultiEdit") return undefined;
  const changes = name === "Edit" ? [input] : objectsOf(input.edits);
  return changes.map((change) => ({
    path,
    before: textOf(change.old_string),
    after: textOf(change.new_string),
  }));
}

function readBlock(reading: ClaudeReading, block: JsonObject, stopUnknown: boolean): void {
  if (block.type === "text") reading.reply("text", textOf(block.text), stopUnknown);
  else if (block.type === "thinking") reading.reply("thinking", textOf(block.thinking));
  else if (block.type === "tool_use") {
    const name = textOf(block.name);
    const input = objectOf(block.input);
    const { reads, writes } = fileUseOf(name, input, reading.environment.cwd);
    reading.call(textOf(block.id), {
      name,
      subject: subjectOf(input),
      input,
      reads,
      writes,
      edits: editsOf(name, input),
    });
  }
}

function promptSize(usage: JsonObject): number {
  return (
    countOf(usage.input_tokens) +
    countOf(usage.cache_creation_input_tokens) +
    countOf(usage.cache_read_input_tokens)
  );
}

/** The top-level figures add up every call behind a reply, but the context is that of the main model's last. */
function contextTokensOf(usage: JsonObject): number {
  const calls = objectsOf(usage.iterations);
  const last =
    calls.length > 1 ? calls.findLast((call) => (call.type ?? "message") === "message") : undefined;
  return (last && promptSize(last)) || promptSize(usage);
}

function spentOf(usage: JsonObject): Spent {
  return {
    input: countOf(usage.input_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
    cacheWrite: countOf(usage.cache_creation_input_tokens),
    output: countOf(usage.output_tokens),
  };
}

/** A reply that the harness made up: an API error, or filler that keeps the roles alternating. */
function readSynthetic(reading: ClaudeReading, record: JsonObject, text: string): void {
  const limited = record.error === "rate_limit" || record.apiErrorStatus === 429 || RATE_LIMIT.test(text);
  if (!limited && record.isApiErrorMessage !== true && !text.startsWith("API Error")) return;
  reading.notice("error", text);
  endTurn(reading, limited ? "rate-limited" : "error");
}

export function readAssistant(reading: ClaudeReading, record: JsonObject): void {
  const message = objectOf(record.message);
  if (message.model === "<synthetic>" || record.isApiErrorMessage === true) {
    readSynthetic(reading, record, contentText(message.content));
    return;
  }
  settleCommand(reading, "to-model");
  if (!reading.sidechain) reading.observe({ model: textOf(message.model) });

  const blocks =
    typeof message.content === "string"
      ? [{ type: "text", text: message.content }]
      : objectsOf(message.content);
  for (const block of blocks) readBlock(reading, block, !message.stop_reason);

  const usage = objectOf(message.usage);
  const contextTokens = contextTokensOf(usage);
  if (contextTokens > 0)
    reading.usage(textOf(message.id) || null, contextTokens, spentOf(usage), textOf(message.model));
  if (reading.sidechain) return;

  reading.state.inTurn = true;
  // Each line of a reply repeats its stop reason, and the thinking comes before the text.
  const stopped =
    message.stop_reason === "end_turn" ||
    message.stop_reason === "stop_sequence" ||
    message.stop_reason === "refusal";
  if (stopped && blocks.at(-1)?.type === "text") endTurn(reading, "completed");
}
