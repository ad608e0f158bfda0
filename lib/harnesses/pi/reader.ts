import type { Json, JsonObject } from "@/lib/core/json";
import type { CompactionEvent } from "@/lib/transcripts/events";
import { contentText, countOf, objectOf, objectsOf, textOf } from "../fields";
import { createFormatReader } from "../reading";
import { fingerprint } from "../seen-ids";
import type { FormatReader } from "../types";
import { readMessage } from "./messages";
import type { Dialect, PiReading, PiState } from "./state";

const INITIAL: PiState = { header: null, role: null };
const BOOKKEEPING: ReadonlySet<Json | undefined> = new Set([
  "thinking_level_change",
  "custom",
  "label",
  "leaf",
  "usage",
  "context_edit",
]);
const DIALOGUE: ReadonlySet<Json | undefined> = new Set([
  "message",
  "compaction",
  "branch_summary",
  "custom_message",
  "reset",
]);
/** No model's window is so small that the harness would compact below this by itself. */
const SURELY_BY_HAND = 16_000;

function readHeader(reading: PiReading, record: JsonObject): void {
  if (reading.state.header) return;
  const parent = textOf(record.parentSession) || textOf(record.branchedFrom);
  const forkOf = /([\da-f-]{36})\.jsonl$/.exec(parent.slice(-50))?.[1] ?? "";
  reading.state.header = { id: textOf(record.id), version: countOf(record.version) || 1, forkOf };
  reading.observe({ cwd: textOf(record.cwd), model: textOf(record.modelId) });
}

function identify(reading: PiReading, message: JsonObject, dialect: Dialect): void {
  const { state } = reading;
  const delegated =
    message.role === "user" && dialect.originOf(message, contentText(message.content)) === "task";
  state.role = delegated ? "subagent" : "main";
  if (!state.header?.id) return;
  const { id, forkOf } = state.header;
  reading.emit({
    kind: "identity",
    sessionId: id,
    role: state.role,
    parentSessionId: null,
    ...(forkOf && { forkOf }),
  });
}

/** The entry does not say, so it is judged by how full the context was. */
function triggerOf(tokens: number, limit: number | undefined): CompactionEvent["trigger"] {
  if (limit && tokens >= 0.98 * limit) return "auto";
  return tokens > 0 && tokens < (limit ? limit / 2 : SURELY_BY_HAND) ? "manual" : "unknown";
}

function readCompaction(reading: PiReading, record: JsonObject, dialect: Dialect): void {
  const tokens = countOf(record.tokensBefore);
  const [tier] = dialect.contextTiers(reading.environment.model ?? null);
  reading.emit({ kind: "compaction", trigger: triggerOf(tokens, tier?.limit), tokensBefore: tokens || null });
  if (textOf(record.summary)) reading.emit({ kind: "summary", text: textOf(record.summary) });
}

/** Not by its id: the first version has none, and gets new ones when it is opened again. */
function nameOf(record: JsonObject, message: JsonObject): string {
  const text = contentText(message.content) || textOf(message.command) || textOf(record.summary);
  const call = textOf(message.toolCallId) || textOf(objectsOf(message.content).at(-1)?.id);
  return `${textOf(record.timestamp)} ${fingerprint(`${textOf(message.role)} ${call} ${text}`).toString(36)}`;
}

function readDialogue(reading: PiReading, record: JsonObject, dialect: Dialect): boolean {
  const message = objectOf(record.message);
  reading.recordId = nameOf(record, message);
  if (!reading.state.role) identify(reading, message, dialect);
  if (!reading.seen.add(fingerprint(`${textOf(record.id)} ${reading.recordId}`))) return true;
  if (record.type === "message") return readMessage(reading, message, dialect);
  if (record.type === "compaction") readCompaction(reading, record, dialect);
  else if (record.type === "custom_message") reading.notice("hook", contentText(record.content));
  else if (record.type === "reset") reading.notice("system", "The context was reset.");
  else reading.notice("system", textOf(record.summary));
  return true;
}

export function createPiReader(dialect: Dialect, saved?: Json): FormatReader {
  return createFormatReader(INITIAL, saved, (reading, record) => {
    if (DIALOGUE.has(record.type)) return readDialogue(reading, record, dialect);
    if (record.type === "session") readHeader(reading, record);
    else if (record.type === "model_change") reading.observe({ model: textOf(record.modelId) });
    else if (record.type === "session_info") reading.observe({ title: textOf(record.name) });
    else return BOOKKEEPING.has(record.type);
    return true;
  });
}
