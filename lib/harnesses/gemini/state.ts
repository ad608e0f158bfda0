import type { Json, JsonObject } from "@/lib/core/json";
import type { Picture } from "@/lib/transcripts/events";
import { isObject, objectOf, textOf } from "../fields";
import type { Reading } from "../reading";
import { fingerprint } from "../seen-ids";

export type GeminiState = {
  role: "main" | "subagent" | null;
  messages: number;
  /** How much of the latest reply has been emitted. It is written again as it grows. */
  reply: { id: string; text: number; thoughts: number; tokens: number } | null;
  contextTokens: number;
  inTurn: boolean;
  /** The chat has just been started again, as at a resume or a compression. */
  restarted: boolean;
  /** A user message that may be a compression's summary. The next record decides. */
  held: { id: string; text: string } | null;
  /** The latest compression, and whether the messages that it kept are still being written again. */
  compression: { id: string; at: number | null; copying: boolean } | null;
  /** When a whole-file chat was last written. Older messages have all been read. */
  readUntil: number | null;
};

export type GeminiReading = Reading<GeminiState>;

export const INITIAL: GeminiState = {
  role: null,
  messages: 0,
  reply: null,
  contextTokens: 0,
  inTurn: false,
  restarted: false,
  held: null,
  compression: null,
  readUntil: null,
};

const TEXT_SALT = 1;

/** A message's content is a string, a part, or a list of either. */
export function partsOf(content: Json | undefined): JsonObject[] {
  return [content].flat().flatMap((part) => {
    if (typeof part === "string") return [{ text: part }];
    return isObject(part) ? [part] : [];
  });
}

export function spokenText(content: Json | undefined, separator: string = "\n"): string {
  return partsOf(content)
    .map((part) => (part.thought ? "" : textOf(part.text)))
    .filter(Boolean)
    .join(separator);
}

/** A tool's pictures stand beside its response, or inside it. */
export function picturesIn(content: Json | undefined): Picture[] | undefined {
  const pictures = partsOf(content)
    .flatMap((part) => [part, ...partsOf(objectOf(part.functionResponse).parts)])
    .map((part) => objectOf(part.inlineData))
    .filter(({ mimeType }) => textOf(mimeType).startsWith("image/"))
    .map(({ data }) => textOf(data));
  return pictures.length > 0 ? pictures : undefined;
}

/** Knows a message that was written again under a new id. */
export function textPrint(message: JsonObject): number {
  return fingerprint(spokenText(message.content, ""), TEXT_SALT);
}
