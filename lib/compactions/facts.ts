import { clip, oneLine } from "@/lib/core/text";
import { termsOf } from "@/lib/health/words";
import { mentionsIn, type RefScope } from "@/lib/recovery/text/mentions";
import { ownWords, sentencesOf } from "@/lib/recovery/text/wording";
import type { TranscriptEvent } from "@/lib/transcripts/events";

export interface Fact {
  text: string;
  index: number;
  weighty: boolean;
  carried: boolean;
}

export const FACT_KINDS = ["refs", "files", "instructions"] as const;

/** What the agent had before it, each by its text. */
export type Facts = Record<(typeof FACT_KINDS)[number], Map<string, Fact>>;

const MAX_READ = 20_000;
const MAX_OF_A_KIND = 2000;
const MAX_SENTENCE = 400;
/** A long prompt is mostly pasted material. Its rules count wherever they stand. */
const FIRST_SENTENCES = 6;
const MAX_RULES = 20;
const RULE =
  /\b(?:never|always|don['’]?t|do not|must|avoid|make sure|remember|from now on|only use|instead of)\b|不要|必须|务必/i;

export function noFacts(): Facts {
  return { refs: new Map(), files: new Map(), instructions: new Map() };
}

function note(facts: Map<string, Fact>, text: string, index: number, weighty: boolean): void {
  const known = facts.get(text);
  if (known || facts.size < MAX_OF_A_KIND)
    facts.set(text, { text, index, weighty: weighty || Boolean(known?.weighty), carried: false });
}

/** A question, a pasted line of a table, code or log, and "go on" are no instructions. */
function isInstruction(sentence: string): boolean {
  const letters = sentence.match(/[\p{L} ]/gu)?.length ?? 0;
  if (/^[|│]|[?？,;{}]$/.test(sentence) || letters < 0.75 * sentence.length) return false;
  return termsOf(sentence).size >= (RULE.test(sentence) ? 1 : 2);
}

export function instructionsIn(prompt: string): { text: string; isRule: boolean }[] {
  const sentences = sentencesOf(ownWords(prompt.slice(0, MAX_READ)))
    .map((sentence) => oneLine(sentence.replace(/^(?:[-*•#]+|\d+[.)])\s+/, "")))
    .filter(isInstruction)
    .map((text) => ({ text: clip(text, MAX_SENTENCE), isRule: RULE.test(text) }));
  const laterRules = sentences.slice(FIRST_SENTENCES).filter(({ isRule }) => isRule);
  return [...sentences.slice(0, FIRST_SENTENCES), ...laterRules.slice(0, MAX_RULES)];
}

export function refsIn(text: string, scope: RefScope): string[] {
  return mentionsIn(text.slice(0, MAX_READ), [], scope).flatMap(({ ref, doubtful }) => (doubtful ? [] : ref));
}

/** Tool output is left out: a listing of a hundred issues is not something that the agent knew. */
export function noteFacts(facts: Facts, event: TranscriptEvent, index: number, scope: RefScope): void {
  if (event.kind === "prompt" || (event.kind === "reply" && event.channel === "text")) {
    for (const ref of refsIn(event.text, scope)) note(facts.refs, ref, index, event.kind === "prompt");
  }
  if (event.kind === "prompt" && event.origin !== "wake") {
    for (const { text, isRule } of instructionsIn(event.text)) note(facts.instructions, text, index, isRule);
  }
  if (event.kind !== "tool-call") return;
  for (const path of event.reads) note(facts.files, clip(path, MAX_SENTENCE), index, false);
  for (const path of event.writes) note(facts.files, clip(path, MAX_SENTENCE), index, true);
}
