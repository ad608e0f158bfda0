import type { Env } from "@/lib/core/context";
import type { JsonObject } from "@/lib/core/json";
import type { Call } from "@/lib/hooks/client/payload";
import { type HookDialect, type Moment, momentIn } from "../../hook-dialect";
import { SUBAGENT_TOOL } from "../constants";
import { asHookText, withoutLeadingHookText } from "../hook-text";
import { unannouncedStart } from "./compression-watch";
import { resumedLog } from "./log-tail";
import { noteSessionOfProcess, whereabouts } from "./process";
import { isSubagentCall } from "./subagents";

const EVENTS = {
  SessionStart: "start",
  BeforeAgent: "prompt",
  BeforeTool: "tool",
  AfterTool: "tool",
  Notification: "permission",
  AfterAgent: "stop",
  PreCompress: "pre-compact",
  SessionEnd: "end",
} as const;

/** An automatic PreCompress fires before every model call, so no process is started for it. */
export const MATCHERS = { PreCompress: "manual", BeforeTool: `^${SUBAGENT_TOOL}$` };

/** What a start is told is lost at a resume in the terminal, and at `/clear`. */
const HEARD_BY_MODEL: readonly string[] = ["BeforeAgent", "AfterTool", "AfterAgent"];

function momentOf({
  hook_event_name: event,
  notification_type: type,
  trigger,
  prompt,
}: JsonObject): Moment | null {
  if (event === "Notification" && type !== "ToolPermission") return null;
  if (event === "PreCompress" && trigger !== "manual") return "tool";
  // The reason for holding up a stop comes back as a prompt, though the turn only goes on.
  const held =
    event === "BeforeAgent" && typeof prompt === "string" && prompt && !withoutLeadingHookText(prompt);
  return held ? "tool" : momentIn(EVENTS, event);
}

function amend(given: Call, payload: JsonObject, env: Env): Call {
  const { event, report, transcriptPath: path } = given;
  const { moment, sessionId, source } = report;
  const subagent = isSubagentCall(env, given, payload);
  const heard = HEARD_BY_MODEL.includes(event) && !subagent;
  const call: Call = {
    ...given,
    transcriptPath: path && source === "resume" ? resumedLog(path) : path,
    // PreCompress is answered as the other harnesses' is, so that the server reads GitHub ahead.
    report: { ...report, subagent, mute: report.mute || !(heard || moment === "pre-compact") },
  };
  if (!heard && moment !== "start") return call;

  noteSessionOfProcess(env, process.ppid, sessionId);
  return { ...call, unannounced: unannouncedStart(env, call) };
}

export const geminiHooks: HookDialect = {
  events: Object.keys(EVENTS),
  momentOf,
  amend,
  briefsInTurn: true,
  wrapReason: asHookText,
  ownEnvironment: true,
  whereabouts,
};
