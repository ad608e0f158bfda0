import type { JsonObject } from "@/lib/core/json";
import type { PromptEvent } from "@/lib/transcripts/events";
import { contentText, objectOf, textOf } from "../fields";
import { tiersOf } from "../pi/context-tiers";
import type { Dialect } from "../pi/state";

/** It compacts when less of the window is left. */
export const RESERVED_TOKENS = 20_000;
const MARKER_WITHIN = 4000;
const SUBAGENT_TASK = "[Subagent Context]";
/** Queued system events and the time of day are put before any prompt. */
const LEAD_IN = /^(?:System(?: \(untrusted\))?: \[[^\n]*\n*)*(?:\[\w{3} \d{4}-[^\]\n]{1,40}\] )?/;
const MACHINE_PROMPTS = [
  "Read HEARTBEAT.md",
  "[cron:",
  "[OpenClaw ",
  "[System Message]",
  "[Inter-session message]",
  "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>",
  "OpenClaw runtime context (internal)",
  "Pre-compaction memory flush",
  "A new session was started via /new",
  "A scheduled reminder has been triggered",
  "An async command you ran earlier has completed",
  'A background task "',
  'A subagent task "',
];

function originOf(message: JsonObject, text: string): PromptEvent["origin"] {
  const start = text.slice(0, MARKER_WITHIN).replace(LEAD_IN, "");
  if (start.startsWith(SUBAGENT_TASK)) return "task";
  const source = textOf(objectOf(message.provenance).kind);
  if (source) return source === "external_user" ? "human" : "wake";
  const onlyEvents = start === "" && text !== "" && text.length < MARKER_WITHIN;
  return onlyEvents || MACHINE_PROMPTS.some((marker) => start.startsWith(marker)) ? "wake" : "human";
}

/** From version 4 on, the exit code counts as well as the flag. */
function hasFailed({ isError, details }: JsonObject, version: number | null): boolean {
  const { exitCode } = objectOf(details);
  const code = typeof exitCode === "number" ? String(exitCode) : textOf(exitCode);
  return isError === true || ((version ?? 4) >= 4 && /^-?[1-9]/.test(code));
}

function ownReply({ model }: JsonObject): "notice" | "copy" | null {
  if (model === "delivery-mirror") return "copy";
  return model === "gateway-injected" ? "notice" : null;
}

export const DIALECT: Dialect = {
  contextTiers: (model) => tiersOf(model, RESERVED_TOKENS),
  isCommand: (text) => /^\/(?:new|reset)\s*$/.test(text),
  originOf,
  hasFailed,
  ownReply,
};

/** Its files are pi's, but for these signs. */
export function recognises(record: JsonObject): boolean {
  if (record.type === "session") return /[\\/]\.(?:openclaw|clawdbot)[\w-]*[\\/]/.test(textOf(record.cwd));
  if (record.type === "custom") return /^(?:model-snapshot$|openclaw[.:])/.test(textOf(record.customType));
  if (record.type !== "message") return false;
  const message = objectOf(record.message);
  if (message.__openclaw || message.provenance || ownReply(message)) return true;
  if (message.role === "toolResult") return objectOf(message.details).aggregated !== undefined;
  return message.role === "user" && originOf(message, contentText(message.content)) === "task";
}
