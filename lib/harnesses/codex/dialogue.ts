import type { JsonObject } from "@/lib/core/json";
import { isWakeText } from "@/lib/wake/marker";
import { contentText, countImages, objectOf, picturesOf, tagged, textOf } from "../fields";
import { fingerprint } from "../seen-ids";
import { type CodexReading, isCopy } from "./state";
import { readCall, readOutput } from "./tools";

const INJECTED =
  /^\s*(?:<(?:environment_context|user_instructions|turn_aborted|subagent_notification|user_shell_command|user_action|skill|hook_prompt)[ >]|# AGENTS\.md instructions)/;
const PLAN_HAND_OFF = /^(?:A previous agent produced the plan below|PLEASE IMPLEMENT THIS PLAN:)/;

/** `form` is the kind of record that held it: a version that writes two kinds still has one prompt. */
export function readPrompt(reading: CodexReading, form: string, text: string, images: number): void {
  const { state } = reading;
  if ((!text.trim() && images === 0) || isCopy(reading, form + text)) return;
  const print = fingerprint(text);
  if (state.prompt?.print === print && state.prompt.form !== form) {
    state.prompt = null;
    return;
  }
  state.prompt = { print, form };
  const delegated = state.role === "subagent" || PLAN_HAND_OFF.test(text);
  // Only the prompt that opens a queued turn is the wake: a person may steer that turn afterwards.
  const woken = state.trigger === "queue" || isWakeText(text);
  const origin = delegated ? "task" : woken ? "wake" : "human";
  if (state.trigger === "queue") state.trigger = "user";
  state.worked = true;
  reading.emit({ kind: "prompt", origin, text: text.trim(), images });
}

function isHookContext({ role, internal_chat_message_metadata_passthrough: facts }: JsonObject): boolean {
  return (
    role === "developer" && [objectOf(facts).content_item_kinds].flat().includes("hooks.additional_context")
  );
}

function readMessage(reading: CodexReading, payload: JsonObject, bare: boolean): void {
  const text = contentText(payload.content);
  const pictures = payload.role === "user" && picturesOf(payload.content);
  if (pictures) reading.emit({ kind: "attachment", pictures });
  if (payload.role === "assistant") {
    if (!isCopy(reading, text)) reading.reply("text", text, payload.phase !== "commentary");
  } else if (isHookContext(payload)) reading.notice("hook", text);
  else if (payload.role !== "user") return;
  else if (text.startsWith("<subagent_notification>"))
    reading.notice("system", tagged(text, "subagent_notification"));
  // Later versions follow each real prompt with an event, and only that tells it from injected text.
  else if (bare && !INJECTED.test(text)) readPrompt(reading, "message", text, countImages(payload.content));
}

function readAgentMessage(reading: CodexReading, payload: JsonObject): void {
  const text = contentText(payload.content);
  if (text.startsWith("Message Type: NEW_TASK"))
    reading.emit({ kind: "prompt", origin: "task", text, images: 0 });
  else reading.notice("system", text);
}

const SILENT_ITEMS = new Set([
  "additional_tools",
  "configuration_update",
  "ghost_snapshot",
  "compaction",
  "compaction_summary",
]);

/** An item of the model's own history. `bare` is the earliest format, which has no envelopes and no events. */
export function readResponseItem(reading: CodexReading, payload: JsonObject, bare: boolean): boolean {
  const type = textOf(payload.type);
  if (type.endsWith("_call")) reading.state.worked = true;
  if (type.endsWith("_call") || payload.role === "assistant") reading.state.prompt = null;
  if (type === "message") readMessage(reading, payload, bare);
  else if (type === "agent_message") readAgentMessage(reading, payload);
  else if (type === "reasoning") {
    const text = contentText(payload.summary);
    if (text && !isCopy(reading, text)) reading.reply("thinking", text);
  } else if (type.endsWith("_call")) readCall(reading, payload);
  else if (type.endsWith("_output")) readOutput(reading, payload);
  else return SILENT_ITEMS.has(type);
  return true;
}
