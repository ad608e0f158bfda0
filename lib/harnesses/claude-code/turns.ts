import type { Picture, PromptEvent, TurnEndEvent } from "@/lib/transcripts/events";
import { isWakeText } from "@/lib/wake/marker";
import { tagged } from "../fields";
import type { ClaudeReading } from "./state";

/** A notification is mostly ids and paths. What it says is in its summary and its result. */
function withoutEnvelope(text: string): string {
  if (!text.startsWith("<task-notification>")) return text;
  const after = text
    .split("</task-notification>")
    .slice(1)
    .join("")
    .replace(/<\/?system-reminder>/g, "")
    .trim();
  return [tagged(text, "summary"), tagged(text, "result"), after].filter(Boolean).join("\n\n") || text;
}

export function openTurn(
  reading: ClaudeReading,
  recorded: PromptEvent["origin"],
  text: string,
  pictures?: Picture[],
): void {
  const origin = isWakeText(text) ? "wake" : recorded;
  const delegated = reading.sidechain || (reading.state.role ?? "main") !== "main";
  if (!reading.sidechain) reading.state.inTurn = true;
  reading.emit({
    kind: "prompt",
    origin: delegated && origin === "human" ? "task" : origin,
    text: origin === "wake" ? withoutEnvelope(text) : text,
    images: pictures?.length ?? 0,
    pictures,
  });
}

/** Up to three records mark one normal end, and only the first is emitted. */
export function endTurn(reading: ClaudeReading, reason: TurnEndEvent["reason"]): void {
  if (reading.sidechain || (reason === "completed" && !reading.state.inTurn)) return;
  reading.state.inTurn = false;
  reading.emit({ kind: "turn-end", reason });
}

/** Emits the slash command that was being held, now that it is known where it went. */
export function settleCommand(reading: ClaudeReading, went: "to-model" | "local"): void {
  const { command } = reading.state;
  if (command === null || reading.sidechain) return;
  reading.state.command = null;
  if (went === "to-model") openTurn(reading, "human", command);
  else reading.notice("command", command);
}
