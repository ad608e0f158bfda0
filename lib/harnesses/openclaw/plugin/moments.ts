import { rmSync } from "node:fs";
import type { JsonObject } from "@/lib/core/json";
import { sessionFile } from "@/lib/hooks/client/session-files";
import { wakeIdIn, wakeMarker } from "@/lib/wake/marker";
import { HARNESS } from "../names";
import { addNotes, type Conversation, notesBeside, storeNotes } from "./conversation";
import { audienceOf, type Gateway, type Session } from "./gateway";
import { runHook } from "./hook";
import type { HookEvents } from "./host";
import { readRecord, writeRecord } from "./record";

export interface Moment {
  gateway: Gateway;
  session: Session;
  conversation: Conversation;
}

/** Turns that OpenClaw starts for its own upkeep. They would use up a brief, and are often dropped from the history. */
const UPKEEP: readonly (string | undefined)[] = ["heartbeat", "memory", "cron"];
/** Reported as a sub-agent's call is: the session is heard of, is told nothing, and gains no route. */
const MUTED = { agent_id: "background" };
/** OpenClaw's restarts end a session only for that process. */
const GOES_ON: readonly (string | undefined)[] = ["shutdown", "restart"];

function report(
  { gateway, session, conversation }: Moment,
  event: string,
  fields?: JsonObject,
): Promise<string> {
  const { window } = conversation;
  return runHook(gateway, session, event, {
    ...(window && { context_window: { context_window_size: window } }),
    ...fields,
  });
}

/** Put off until the model can be told the answer. The debt is cleared only after that. */
async function reportStart(moment: Moment): Promise<string> {
  const { gateway, session, conversation } = moment;
  const record = readRecord(gateway, session.sessionId);
  if (conversation.started && record && !record.owed) return "";
  const told = await report(moment, "SessionStart", {
    source: record?.owed ?? (record ? "resume" : "startup"),
  });
  conversation.started = true;
  writeRecord(gateway, session);
  return told;
}

/** Resolves with what goes before the prompt. */
export async function beginTurn(
  moment: Moment,
  { prompt, messages = [] }: HookEvents["before_prompt_build"],
  trigger: string | undefined,
): Promise<string> {
  const { session, conversation } = moment;
  conversation.muted = audienceOf(session) !== "own" || UPKEEP.includes(trigger);
  if (conversation.muted) return report(moment, "UserPromptSubmit", MUTED);
  const start = await reportStart(moment);
  const wakeId = wakeIdIn(prompt);
  const news = await report(moment, "UserPromptSubmit", { prompt: wakeId ? wakeMarker(wakeId) : "" });
  return notesBeside(conversation, messages, [start, news]);
}

/** Resolves with what follows the tool's result. */
export async function afterTool(moment: Moment): Promise<string> {
  const { conversation } = moment;
  if (conversation.muted) return report(moment, "PostToolUse", MUTED);
  const told = (await reportStart(moment)) || (await report(moment, "PostToolUse"));
  addNotes(conversation, [told]);
  return told;
}

export async function endTurn(moment: Moment, { messages = [] }: HookEvents["agent_end"]): Promise<void> {
  const { gateway, session, conversation } = moment;
  if (!conversation.muted) await storeNotes(gateway, session, conversation, messages);
  // The turn is over, so the answer must not count on holding it up.
  await report(moment, "Stop", conversation.muted ? MUTED : { stop_hook_active: true });
}

export async function beforeCompaction(moment: Moment): Promise<void> {
  if (audienceOf(moment.session) === "own") await report(moment, "PreCompact");
}

export async function afterCompaction(
  { gateway, session, conversation }: Moment,
  { compactedCount }: HookEvents["after_compaction"],
): Promise<void> {
  if (compactedCount === 0 || audienceOf(session) !== "own") return;
  // The new brief takes their place.
  conversation.notes = [];
  writeRecord(gateway, { ...session, owed: "compact" });
}

export async function endSession(
  moment: Moment,
  { reason, nextSessionId }: HookEvents["session_end"],
): Promise<void> {
  const { gateway, session, conversation } = moment;
  const { sessionId } = session;
  if (GOES_ON.includes(reason) || !readRecord(gateway, sessionId)) return;
  conversation.notes = [];
  if (nextSessionId !== sessionId) return void (await report(moment, "SessionEnd"));
  // `/new` empties the context and keeps the id. What a compaction left owing was for the old conversation.
  rmSync(sessionFile(gateway.env, { harness: HARNESS, sessionId }, "snapshot.json"), { force: true });
  writeRecord(gateway, { ...session, owed: "clear" });
}
