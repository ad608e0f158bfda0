import { statSync } from "node:fs";
import { resolve } from "node:path";
import { fileOfSource } from "@/lib/collector/parts";
import type { Env } from "@/lib/core/context";
import type { JsonObject } from "@/lib/core/json";
import type { HookDialect } from "@/lib/harnesses/hook-dialect";
import { wakeIdIn } from "@/lib/wake/marker";
import type { ReportInput } from "../protocol";

/** One call of the hook. It holds no text of the conversation, so it can be spooled as it is. */
export interface Call {
  /** The harness's name for the event, which its reply repeats. */
  event: string;
  cwd: string | null;
  transcriptPath: string | null;
  /** A new start of the session for which its harness called no hook, and which is reported before this call. */
  unannounced?: "compact" | "resume";
  report: Pick<
    ReportInput,
    | "harness"
    | "sessionId"
    | "moment"
    | "source"
    | "mute"
    | "subagent"
    | "seat"
    | "window"
    | "routes"
    | "wakeId"
    | "startId"
  >;
}

const MAX_ID_LENGTH = 200;

function text(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

function windowOf({ context_window: stated }: JsonObject): number | undefined {
  const size = Number((stated as JsonObject | undefined)?.context_window_size);
  return Number.isInteger(size) && size >= 1000 && size <= 100_000_000 ? size : undefined;
}

/** Null for an event of no interest. Throws for a payload that is not the harness's. */
export function readCall(harness: string, dialect: HookDialect, input: string, env: Env): Call | null {
  return callIn(readPayload(input), harness, dialect, env);
}

export function callIn(payload: JsonObject, harness: string, dialect: HookDialect, env: Env): Call | null {
  const sessionId = text(payload.session_id);
  const event = text(payload.hook_event_name);
  if (!sessionId || sessionId.length > MAX_ID_LENGTH || !event) {
    throw new Error("The hook's input is not JSON with a session_id and a hook_event_name.");
  }
  const moment = dialect.momentOf(payload);
  if (!moment) return null;

  const subagent = text(payload.agent_id) !== undefined;
  const [cwd, transcriptPath] = [text(payload.cwd), text(payload.transcript_path)];
  return {
    event,
    cwd: cwd ? resolve(cwd) : null,
    transcriptPath: transcriptPath && !subagent ? resolve(transcriptPath) : null,
    report: {
      harness,
      sessionId,
      moment,
      source: text(payload.source)?.slice(0, 40),
      subagent,
      mute: subagent || Boolean(payload.stop_hook_active),
      seat: (dialect.ownEnvironment && env.WATCHBILL_SEAT?.trim()) || undefined,
      window: windowOf(payload),
      wakeId: moment === "prompt" && !subagent ? wakeIdIn(text(payload.prompt) ?? "") : undefined,
      startId: subagent ? undefined : text(env.WATCHBILL_START_ID)?.slice(0, 100),
    },
  };
}

/** Empty for what is not JSON, since the parser's own message would quote the conversation. */
export function readPayload(input: string): JsonObject {
  try {
    return Object(JSON.parse(input.trim()));
  } catch {
    return {};
  }
}

/** The calls that a harness with hooks around `call.unannounced` would have made. Nothing is told to them. */
export function missedCalls({ unannounced: source, ...call }: Call): Call[] {
  if (!source) return [];
  const report = { ...call.report, mute: false, wakeId: undefined };
  const start: Call = {
    ...call,
    transcriptPath: null,
    report: { ...report, moment: "start", source, mute: true },
  };
  return source === "compact" ? [{ ...call, report: { ...report, moment: "pre-compact" } }, start] : [start];
}

/** Undefined while the harness has not written it, and for anything but a regular file. */
export function transcriptOf({ transcriptPath: path }: Call): ReportInput["transcript"] {
  try {
    const stats = path ? statSync(fileOfSource(path)) : null;
    return path && stats?.isFile() ? { path, size: stats.size } : undefined;
  } catch {
    return undefined;
  }
}

/** Every harness takes the same two forms, and Codex drops a reply that has any other key. */
export function replyTo({ event, report }: Call, dialect: HookDialect, context: string): string {
  return JSON.stringify(
    report.moment === "stop"
      ? { decision: "block", reason: dialect.wrapReason?.(context) ?? context }
      : { hookSpecificOutput: { hookEventName: event, additionalContext: context } },
  );
}
