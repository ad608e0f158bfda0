import { clip, oneLine, storable } from "@/lib/core/text";
import { LINE_BREAK } from "./wording";

const HIDDEN = /(?!\t)[\p{Cc}\p{Bidi_Control}]/gu;
/** A harness wraps injected text in tags, and closing one would end the quotation. */
const HARNESS_TAG = /<(?=\/?(?:system|developer|user|assistant|human|tool|function)[\w-]*[\s>]|\|\w+\|>)/gi;

function defuse(line: string): string {
  return storable(line).replace(HIDDEN, " ").replace(HARNESS_TAG, "‹");
}

/** Every line carries the mark, so nothing inside can start a line of its own. */
export function block(text: string): string {
  const lines = text.trim().split(LINE_BREAK);
  return lines.map((line) => `> ${defuse(line)}`.trimEnd()).join("\n");
}

/** For Watchbill's own sentences, which may hold another program's message. */
export function line(text: string, max: number): string {
  return clip(oneLine(defuse(text)), max);
}

/** On one line, between quotation marks that it can neither close nor, with a last backslash, escape. */
export function inline(text: string, max: number = 100): string {
  return `"${line(text, max)
    .replace(/["“”＂]/g, "'")
    .replace(/\\$/, "\\ ")}"`;
}

/** A name, path or id stands bare only if it cannot be taken for a sentence. */
export function word(text: string): string {
  return /^(?:MESSAGE:|AGENT:)?[\p{L}\p{N}@#*_./-]{1,160}$/u.test(text) ? text : inline(text, 80);
}

export function list(items: readonly string[], max: number): string {
  const more = items.length - max;
  return items.slice(0, max).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
