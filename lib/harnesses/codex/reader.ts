import type { Json, JsonObject } from "@/lib/core/json";
import type { CompactionEvent } from "@/lib/transcripts/events";
import { contentText, isObject, objectOf, objectsOf, textOf } from "../fields";
import { createFormatReader } from "../reading";
import { fingerprint } from "../seen-ids";
import type { FormatReader } from "../types";
import { readResponseItem } from "./dialogue";
import { readEvent } from "./events";
import { readLoadedMessages, readWorldState } from "./loaded";
import { type CodexReading, INITIAL_STATE, isCopy } from "./state";

const ENVELOPES = new Set<Json | undefined>([
  "session_meta",
  "turn_context",
  "response_item",
  "event_msg",
  "compacted",
  "world_state",
  "token_usage_record",
  "inter_agent_communication_metadata",
]);

/** A fork repeats its parent's record after its own, so only the first is the file's identity. */
function readMeta(reading: CodexReading, meta: JsonObject): void {
  const { state } = reading;
  const sessionId = textOf(meta.id);
  if (sessionId) state.origin = sessionId.slice(0, 100);
  if (state.role !== null || !sessionId) return;
  const { subagent, internal } = objectOf(meta.source);
  const delegated = (subagent ?? internal) !== undefined || meta.thread_source === "subagent";
  const parent =
    meta.parent_thread_id ??
    objectOf(objectOf(subagent).thread_spawn).parent_thread_id ??
    meta.forked_from_id;
  state.role = delegated ? "subagent" : "main";
  if (typeof meta.subagent_history_start_ordinal === "number")
    state.ownFrom = meta.subagent_history_start_ordinal;
  reading.emit({
    kind: "identity",
    sessionId,
    role: state.role,
    parentSessionId: (delegated && textOf(parent)) || null,
    forkOf: textOf(meta.forked_from_id) || undefined,
  });
  const git = objectOf(meta.git);
  reading.observe({
    cwd: textOf(meta.cwd),
    version: textOf(meta.cli_version),
    branch: textOf(git.branch),
    remoteUrl: textOf(git.repository_url),
    title: textOf(meta.agent_nickname),
  });
}

/** Codex records no trigger, but `/compact` runs as a turn of its own, with no prompt and no attribution. */
function triggerOf({ state, environment }: CodexReading): CompactionEvent["trigger"] {
  if (state.trigger === null) return "unknown";
  if (state.worked || state.trigger !== "") return "auto";
  // Versions without attribution also compact ahead of a turn's prompt, when the context is nearly full.
  return (state.contextTokens ?? 0) > 0.8 * (environment.window ?? 0) ? "unknown" : "manual";
}

function readCompaction(reading: CodexReading, payload: JsonObject): void {
  const summary = textOf(payload.message);
  if (isCopy(reading, `compacted ${summary}`)) return;
  reading.emit({
    kind: "compaction",
    trigger: triggerOf(reading),
    tokensBefore: reading.state.contextTokens,
  });
  const prompts = objectsOf(payload.replacement_history).filter(({ role }) => role === "user");
  const retained = prompts.map(({ content }) => contentText(content)).filter((text) => text !== summary);
  reading.emit({ kind: "summary", text: summary || null, retained });
  readLoadedMessages(reading, objectsOf(payload.replacement_history));
  reading.state.contextTokens = null;
}

function isBareMeta(record: JsonObject): boolean {
  return (
    record.type === undefined &&
    typeof record.id === "string" &&
    "instructions" in record &&
    "timestamp" in record
  );
}

function readBareRecord(reading: CodexReading, record: JsonObject): boolean {
  if (!isBareMeta(record)) return record.record_type === "state" || readResponseItem(reading, record, true);
  readMeta(reading, record);
  return true;
}

function readRecord(reading: CodexReading, record: JsonObject): boolean {
  if (!ENVELOPES.has(record.type)) return record.payload === undefined && readBareRecord(reading, record);
  const payload = objectOf(record.payload);
  if (typeof record.ordinal === "number" && record.ordinal < reading.state.ownFrom) return true;
  // The summariser's answer is written like a reply of the agent's, and again in the `compacted` record.
  if (record.type === "response_item" && objectOf(record.metadata).compaction_output === true) return true;

  // An item and the message that it echoes share an id, so each kind of record has ids of its own.
  const item = payload.type === "item_completed" ? objectOf(payload.item) : null;
  const id = textOf(record.type === "response_item" ? payload.id : item?.id);
  if (id && !reading.seen.add(fingerprint(id, item ? 1 : 0))) return true;
  reading.recordId = id || null;

  if (record.type === "response_item" && payload.type === "message") readLoadedMessages(reading, [payload]);
  if (record.type === "response_item") return readResponseItem(reading, payload, false);
  if (record.type === "event_msg") readEvent(reading, payload);
  else if (record.type === "session_meta") readMeta(reading, payload);
  else if (record.type === "world_state") readWorldState(reading, payload);
  else if (record.type === "compacted") readCompaction(reading, payload);
  else if (record.type === "turn_context")
    reading.observe({ model: textOf(payload.model), cwd: textOf(payload.cwd) });
  return true;
}

export function recognises(record: JsonObject): boolean {
  return (
    (ENVELOPES.has(record.type) && isObject(record.payload)) ||
    record.record_type === "state" ||
    isBareMeta(record)
  );
}

export function createReader(saved?: Json): FormatReader {
  return createFormatReader(INITIAL_STATE, saved, readRecord);
}
