import type { Json, JsonObject } from "@/lib/core/json";
import { countOf, objectOf, textOf } from "../fields";
import { createFormatReader } from "../reading";
import { fingerprint } from "../seen-ids";
import type { FormatReader } from "../types";
import { readAssistant } from "./assistant";
import { readLoaded } from "./loaded";
import { type ClaudeReading, INITIAL_STATE } from "./state";
import { endTurn } from "./turns";
import { readCommand, readQueued, readUser } from "./user";

type Handler = (reading: ClaudeReading, record: JsonObject) => void;

function readSystem(reading: ClaudeReading, record: JsonObject): void {
  const content = textOf(record.content);
  if (record.subtype === "compact_boundary") {
    if (reading.sidechain) return;
    const { trigger, preTokens } = objectOf(record.compactMetadata);
    reading.emit({
      kind: "compaction",
      trigger: trigger === "auto" || trigger === "manual" ? trigger : "unknown",
      tokensBefore: countOf(preTokens) || null,
    });
  } else if (record.subtype === "turn_duration" || record.subtype === "stop_hook_summary")
    endTurn(reading, "completed");
  else if (record.subtype === "local_command") {
    if (!readCommand(reading, content)) reading.notice("command", content);
  } else if (record.subtype !== undefined)
    reading.notice(record.level === "error" ? "error" : "system", content);
}

function readAttachment(reading: ClaudeReading, record: JsonObject): void {
  const attachment = objectOf(record.attachment);
  if (attachment.type === "queued_command") readQueued(reading, attachment);
  else if (attachment.type === "hook_additional_context") {
    reading.notice("hook", [attachment.content].flat().map(textOf).join("\n"));
  }
}

function suggestTitle(reading: ClaudeReading, title: Json | undefined): void {
  if (!reading.state.titleChosen) reading.observe({ title: textOf(title) });
}

const CONVERSATION = new Map<Json | undefined, Handler>([
  ["user", readUser],
  ["assistant", readAssistant],
  ["system", readSystem],
  ["attachment", readAttachment],
]);

const LABELS = new Map<Json | undefined, Handler>([
  ["summary", (reading, record) => suggestTitle(reading, record.summary)],
  ["ai-title", (reading, record) => suggestTitle(reading, record.aiTitle)],
  ["agent-name", (reading, record) => reading.observe({ agentName: textOf(record.agentName) })],
  ["pr-link", (reading, record) => reading.observe({ pullRequestUrl: textOf(record.prUrl) })],
  [
    "custom-title",
    (reading, record) => {
      reading.state.titleChosen = true;
      reading.observe({ title: textOf(record.customTitle) });
    },
  ],
]);

/** Known, and of no use here. Some hold copies of messages and tool calls, which must not count. */
const BOOKKEEPING = new Set<Json | undefined>(
  `agent-color agent-setting api-request api-request-blob api-request-route api-request-shape atis-latch
  attribution-snapshot bridge-session call-started content-replacement cost-state declined-call file-history-snapshot
  last-prompt mode permission-mode progress queue-operation tag tools-used worktree-state`.split(/\s+/),
);

/** A sub-agent's file carries its parent's session id, so its own is made from both. */
function identify(reading: ClaudeReading, record: JsonObject): void {
  const sessionId = textOf(record.sessionId);
  if (!sessionId) return;
  const agentId = record.isSidechain === true ? textOf(record.agentId) : "";
  const role = agentId === "" ? "main" : agentId.startsWith("acompact") ? "summariser" : "subagent";
  reading.state.role = role;
  reading.emit({
    kind: "identity",
    sessionId: agentId ? `${sessionId}:${agentId}` : sessionId,
    role,
    parentSessionId: agentId ? sessionId : null,
  });
}

function readRecord(reading: ClaudeReading, record: JsonObject): boolean {
  const handle = CONVERSATION.get(record.type);
  if (!handle) {
    LABELS.get(record.type)?.(reading, record);
    return LABELS.has(record.type) || BOOKKEEPING.has(record.type);
  }
  reading.recordId = textOf(record.uuid) || null;
  if (reading.recordId !== null && !reading.seen.add(fingerprint(reading.recordId))) return true;
  if (reading.state.role === null) identify(reading, record);
  reading.sidechain = record.isSidechain === true && (reading.state.role ?? "main") === "main";
  if (!reading.sidechain) {
    reading.observe({
      cwd: textOf(record.cwd),
      branch: textOf(record.gitBranch),
      version: textOf(record.version),
    });
  }
  readLoaded(reading, record);
  handle(reading, record);
  return true;
}

export function recognises(record: JsonObject): boolean {
  const { type } = record;
  if ((type === "user" || type === "assistant") && objectOf(record.message).role === type) return true;
  if (type === "summary") return typeof record.leafUuid === "string";
  if (type === "file-history-snapshot") return typeof record.messageId === "string";
  return (
    typeof record.sessionId === "string" &&
    (CONVERSATION.has(type) || LABELS.has(type) || BOOKKEEPING.has(type))
  );
}

export function createReader(saved?: Json): FormatReader {
  return createFormatReader(INITIAL_STATE, saved, readRecord);
}
