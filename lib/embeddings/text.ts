import { clip, storable } from "@/lib/core/text";
import { fromJson } from "@/lib/db/json";
import type { Memory } from "@/lib/db/types";

/** About the 512 tokens that the smallest models take. */
export const MAX_TEXT = 1500;
const MAX_PROMPT = 500;
const MAX_FILES = 150;

export type Embeddable = Pick<Memory, "seq" | "prompt" | "response" | "files">;

/** Mostly its end, where a turn's outcome is. */
export function bothEnds(text: string, max: number): string {
  if (text.length <= max) return text;
  const head = Math.floor(max / 3);
  return storable(`${clip(text, head)}${text.slice(head - max)}`);
}

/** Never the thought: others search these vectors. */
export function textToEmbed({ prompt, response, files }: Embeddable): string {
  const asked = clip(prompt.trim(), MAX_PROMPT);
  const edited = clip(fromJson<string[]>(files).join(" "), MAX_FILES);
  const said = bothEnds(response.trim(), MAX_TEXT - asked.length - edited.length);
  return [asked, said, edited].filter(Boolean).join("\n") || "(empty)";
}
