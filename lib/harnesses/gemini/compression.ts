import type { JsonObject } from "@/lib/core/json";
import { textOf } from "../fields";
import type { ContextTier } from "../types";
import { CANNED_REPLY, USUAL_THRESHOLD, WINDOW } from "./constants";
import { type GeminiReading, spokenText, textPrint } from "./state";

// A compression has no marker. It shows as a summary in the user's role, a canned reply, and the kept messages again.

const LIMIT = WINDOW * USUAL_THRESHOLD;
const COPIED_WITHIN_MS = 500;

/** Half the window, and 70% in early versions. */
export const TIERS: readonly ContextTier[] = [
  { limit: LIMIT, window: WINDOW },
  { limit: Math.round(0.7 * WINDOW), window: WINDOW },
];

export function looksLikeSummary(text: string): boolean {
  return text.startsWith("<summary>") || text.includes("<state_snapshot>");
}

export function isCannedReply(message: JsonObject): boolean {
  return message.type === "gemini" && !message.tokens && spokenText(message.content).trim() === CANNED_REPLY;
}

export function compress(reading: GeminiReading, id: string, summary: string | undefined): void {
  const { state } = reading;
  const tokens = state.contextTokens;
  // No version compresses by itself below a fifth of the window.
  const byHand = tokens > 0 && tokens < WINDOW / 6;
  const automatic = tokens > 0.9 * LIMIT || (state.inTurn && !byHand);
  reading.emit({
    kind: "compaction",
    trigger: automatic ? "auto" : byHand && !state.inTurn ? "manual" : "unknown",
    tokensBefore: tokens || null,
  });
  if (summary) reading.emit({ kind: "summary", text: summary });
  state.compression = { id, at: reading.at, copying: true };
  state.contextTokens = 0;
  state.reply = null;
}

/** True for a kept message, written again under a new id. */
export function isKeptCopy(reading: GeminiReading, message: JsonObject): boolean {
  const { compression } = reading.state;
  if (!compression?.copying) return false;
  const atOnce = Math.abs((reading.at ?? 0) - (compression.at ?? 0)) < COPIED_WITHIN_MS;
  const fromModel = Boolean(message.tokens || textOf(message.model));
  const known = reading.seen.has(textPrint(message)) || !spokenText(message.content);
  compression.copying = !fromModel && (atOnce || known);
  return compression.copying;
}
