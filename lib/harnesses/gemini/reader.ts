import type { Json, JsonObject } from "@/lib/core/json";
import { isObject, objectOf, objectsOf, textOf, timeOf } from "../fields";
import { createFormatReader } from "../reading";
import { fingerprint } from "../seen-ids";
import type { FormatReader } from "../types";
import { readMessage, readSnapshot, releaseHeld } from "./messages";
import { type GeminiReading, INITIAL } from "./state";
import { readCall } from "./tools";

const MESSAGES: ReadonlySet<Json | undefined> = new Set(["user", "gemini", "info", "warning", "error"]);
const REWIND_SALT = 3;

function readFields(reading: GeminiReading, fields: JsonObject): void {
  const [folder] = Array.isArray(fields.directories) ? fields.directories : [];
  reading.observe({ title: textOf(fields.summary), cwd: reading.environment.cwd ?? textOf(folder) });
  if (Array.isArray(fields.messages)) readSnapshot(reading, objectsOf(fields.messages));
}

function readHeader(reading: GeminiReading, header: JsonObject): void {
  const { state } = reading;
  reading.dateAs(header.startTime);
  if (!state.role) {
    state.role = header.kind === "subagent" ? "subagent" : "main";
    const sessionId = textOf(header.sessionId);
    reading.emit({ kind: "identity", sessionId, role: state.role, parentSessionId: null });
  }
  readFields(reading, header);
}

function readRecord(reading: GeminiReading, record: JsonObject): boolean {
  if (MESSAGES.has(record.type)) {
    readMessage(reading, record);
    return true;
  }
  const { state } = reading;
  const { $set, $patch, $rewindTo } = record;
  releaseHeld(reading);
  if (state.compression) state.compression.copying = false;
  if (isObject($set)) {
    readFields(reading, $set);
    if (record.wholeFile) state.readUntil = timeOf($set.lastUpdated);
  } else if (isObject($patch)) {
    // Patches reword or drop what the model is sent. What was said stays as first written.
    for (const update of objectsOf($patch.updates))
      for (const call of objectsOf(update.toolCalls)) readCall(reading, call, "");
  } else if (typeof $rewindTo === "string") {
    if (reading.seen.add(fingerprint($rewindTo, REWIND_SALT)))
      reading.notice("system", "The conversation was rewound to an earlier message.");
  } else if (textOf(record.sessionId) && record.type === undefined) readHeader(reading, record);
  else return false;
  state.restarted = typeof objectOf($set).sessionId === "string";
  return true;
}

export function recognises(record: JsonObject): boolean {
  if (typeof record.sessionId === "string" && typeof record.projectHash === "string") return true;
  if (typeof objectOf(record.$set).lastUpdated === "string") return true;
  return record.type === "gemini" && typeof record.id === "string" && record.content !== undefined;
}

export function createReader(saved?: Json): FormatReader {
  return createFormatReader(INITIAL, saved, readRecord);
}
