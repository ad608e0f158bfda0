import type { JsonObject } from "@/lib/core/json";
import type { PromptEvent } from "@/lib/transcripts/events";
import type { Reading } from "../reading";
import type { ContextTier } from "../types";

export type PiState = {
  /** The header, which waits for the first message to show whether this is a sub-agent. */
  header: { id: string; version: number; forkOf: string } | null;
  role: "main" | "subagent" | null;
};

export type PiReading = Reading<PiState>;

/** Where the harnesses that write this format differ. */
export interface Dialect {
  contextTiers(model: string | null): readonly ContextTier[];
  /** It is stored as a prompt, but the harness answered it without the model. */
  isCommand?(text: string): boolean;
  originOf(message: JsonObject, text: string): PromptEvent["origin"];
  /** `version` is the file's, or null if its header is lost. */
  hasFailed(result: JsonObject, version: number | null): boolean;
  /** For a reply that the harness wrote itself: whether it is news or repeats the model's. */
  ownReply?(message: JsonObject): "notice" | "copy" | null;
}
