import { clip } from "@/lib/core/text";
import { sentencesOf } from "./wording";

const SETTLED =
  /\b(?:decid\w+|decision|chose|agreed|ruled|ruling|settled|conclu\w+|rejected|abandoned|reverted|opted|resolved to|(?:went|going|go|stick\w*) with|root cause|must|never|do not|don't|won't|lesson|gotcha|constraint)\b/i;
const REASONED =
  /\b(?:instead|rather than|because|so that|tried|turn(?:s|ed) out|on purpose|deliberate\w*|always|only|should|next|remain\w*|todo|blocked|waiting)\b/i;

/** For an excerpt: what was settled, then why and what is left to do, is worth more than narration. */
export function weighDecision(sentence: string): number {
  return SETTLED.test(sentence) ? 1 : REASONED.test(sentence) ? 0.5 : 0;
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

/** The end of a text, from the start of a sentence where one begins early enough. */
export function tail(text: string, max: number): string {
  if (text.length <= max) return text;
  const end = text.slice(-max);
  const start = [/\n|[.!?。]\s/, /\s/].map((mark) => end.search(mark)).find((at) => at >= 0 && at < max / 2);
  return `[…] ${end
    .slice((start ?? 0) + 1)
    .replace(/^[\uDC00-\uDFFF]/, "")
    .trim()}`;
}

/** A long request has pasted material in its middle, and the ask before or after it. */
export function bothEnds(text: string, max: number): string {
  if (text.length <= max || max < 150) return clip(text, max);
  return `${clip(text, Math.round(max * 0.65))} ${tail(text, Math.round(max * 0.35))}`.replace(
    "… […]",
    " […]",
  );
}
