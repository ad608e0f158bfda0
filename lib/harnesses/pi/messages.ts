import type { JsonObject } from "@/lib/core/json";
import type { TurnEndEvent } from "@/lib/transcripts/events";
import { isWakeText } from "@/lib/wake/marker";
import { contentText, countOf, objectOf, objectsOf, picturesOf, textOf } from "../fields";
import { describeTool, type ToolKinds } from "../tool-use";
import type { Dialect, PiReading } from "./state";

const KINDS: ToolKinds = new Map([
  ["read", "read"],
  ["write", "write"],
  ["edit", "write"],
  ["bash", "shell"],
  ["exec", "shell"],
  ["apply_patch", "patch"],
]);
const NOT_RUN = /^(?:Skipped due to queued user message|Operation aborted|Tool execution was blocked)/;

function turnEndOf({ stopReason, errorMessage }: JsonObject, calls: number): TurnEndEvent["reason"] | null {
  if (stopReason === "aborted") return "interrupted";
  if (stopReason === "error")
    return /\b429\b|rate.?limit|usage limit/i.test(textOf(errorMessage)) ? "rate-limited" : "error";
  return calls === 0 && stopReason !== "toolUse" ? "completed" : null;
}

function readAssistant(reading: PiReading, message: JsonObject): void {
  const { input, cacheRead, cacheWrite, output, contextUsage } = objectOf(message.usage);
  const tokens =
    countOf(objectOf(contextUsage).promptTokens) || countOf(input) + countOf(cacheRead) + countOf(cacheWrite);
  reading.observe({ model: textOf(message.model) });
  const spent = {
    input: countOf(input),
    cacheRead: countOf(cacheRead),
    cacheWrite: countOf(cacheWrite),
    output: countOf(output),
  };
  if (tokens > 0) reading.usage(reading.recordId, tokens, spent);
  reading.reply("text", textOf(message.content));
  let calls = 0;
  for (const block of objectsOf(message.content)) {
    if (block.type === "text") reading.reply("text", textOf(block.text));
    else if (block.type === "thinking") reading.reply("thinking", textOf(block.thinking));
    else if (block.type === "toolCall") {
      calls++;
      reading.call(
        textOf(block.id),
        describeTool(KINDS, textOf(block.name), block.arguments, reading.environment.cwd),
      );
    }
  }
  const reason = turnEndOf(message, calls);
  if (message.stopReason === "error") reading.notice("error", textOf(message.errorMessage));
  if (reason) reading.emit({ kind: "turn-end", reason });
}

/** False for a role that is not known. */
export function readMessage(reading: PiReading, message: JsonObject, dialect: Dialect): boolean {
  const { state } = reading;
  const text = contentText(message.content);
  switch (message.role) {
    case "user": {
      if (dialect.isCommand?.(text)) {
        reading.notice("command", text);
        return true;
      }
      const origin = isWakeText(text) ? "wake" : dialect.originOf(message, text);
      const pictures = picturesOf(message.content);
      const delegated = state.role === "subagent" && origin === "human";
      reading.emit({
        kind: "prompt",
        origin: delegated ? "task" : origin,
        text,
        images: pictures?.length ?? 0,
        pictures,
      });
      return true;
    }
    case "assistant": {
      const own = dialect.ownReply?.(message);
      if (own === "notice") reading.notice("system", text);
      else if (!own) readAssistant(reading, message);
      return true;
    }
    case "toolResult": {
      const failure = NOT_RUN.test(text) ? "cancelled" : "failed";
      const failed = dialect.hasFailed(message, state.header?.version ?? null);
      reading.result(textOf(message.toolCallId), failed ? failure : "ok", text, {
        pictures: picturesOf(message.content),
      });
      return true;
    }
    case "bashExecution":
      reading.notice("command", `$ ${textOf(message.command)}\n${textOf(message.output)}`);
      return true;
    case "custom":
    case "hookMessage":
      reading.notice("hook", text);
      return true;
    case "system":
    case "branchSummary":
    case "compactionSummary":
      reading.notice("system", text || textOf(message.summary));
      return true;
    default:
      return false;
  }
}
