import type { PromptEvent, TurnEndEvent } from "@/lib/transcripts/events";
import type { ClaudeReading } from "./state";

export function openTurn(
  reading: ClaudeReading,
  origin: PromptEvent["origin"],
  text: string,
  images: number,
): void {
  const delegated = reading.sidechain || (reading.state.role ?? "main") !== "main";
  if (!reading.sidechain) reading.state.inTurn = true;
  reading.emit({ kind: "prompt", origin: delegated && origin === "human" ? "task" : origin, text, images });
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
  if (went === "to-model") openTurn(reading, "human", command, 0);
  else reading.notice("command", command);
}
