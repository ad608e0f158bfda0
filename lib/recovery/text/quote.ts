import { clip, oneLine, storable } from "@/lib/core/text";
import { LINE_BREAK, sentencesOf } from "./wording";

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

/** On one line, between quotation marks that it cannot close. */
export function inline(text: string, max: number = 100): string {
  return JSON.stringify(line(text, max));
}

/** A name, path or id stands bare only if it cannot be taken for a sentence. */
export function word(text: string): string {
  return /^(?:MESSAGE:|AGENT:)?[\p{L}\p{N}@#*_./-]{1,160}$/u.test(text) ? text : inline(text, 80);
}

export function list(items: readonly string[], max: number): string {
  const more = items.length - max;
  return items.slice(0, max).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The weightiest sentences, earlier ones first among equals, in their own order and with gaps marked. */
export function excerpt(text: string, max: number, weigh: (sentence: string) => number = () => 0): string {
  if (text.length <= max) return text;
  const sentences = sentencesOf(text).map((sentence, index) => ({
    sentence,
    index,
    weight: weigh(sentence),
  }));
  const kept: typeof sentences = [];
  let room = max;
  for (const candidate of sentences.toSorted((a, b) => b.weight - a.weight)) {
    if (kept.length > 0 && room < Math.min(candidate.sentence.length, 120)) break;
    const sentence = clip(candidate.sentence, Math.min(room, Math.max(240, max / 2)));
    kept.push({ ...candidate, sentence });
    room -= sentence.length + 4;
  }
  kept.sort((a, b) => a.index - b.index);
  const parts = kept.map(({ sentence, index }, at) =>
    index === (kept[at - 1]?.index ?? -1) + 1 ? sentence : `[…] ${sentence}`,
  );
  return parts.join(" ") + (kept.at(-1)?.index === sentences.length - 1 ? "" : " […]");
}
