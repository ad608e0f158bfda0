import type { Phrase } from "@/lib/db/search/matches";
import { fold } from "./fold";
import type { Query, Term } from "./query";
import { isHump, isWordCode, refsIn } from "./words";

/** Of each term. More would change neither the score nor the snippet. */
const MAX_SPANS = 20;
/** BM25's constants, and the length of a usual message. */
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.5;
const USUAL_LENGTH = 500;

/** Places in the folded text. */
export interface Span {
  start: number;
  end: number;
  term: number;
  /** It is written as it was typed. */
  literal: boolean;
}

export interface Match {
  /** Whether every term occurs. */
  all: boolean;
  spans: Span[];
  score: number;
}

interface Subject {
  folded: string;
  lower: string;
}

function isEdge({ folded }: Subject, place: number): boolean {
  const inWord = isWordCode(folded.charCodeAt(place - 1)) && isWordCode(folded.charCodeAt(place));
  return !inWord || isHump(folded, place);
}

/** Where the phrase ends if it starts here, else -1. */
function endOf(subject: Subject, { words, prefix }: Phrase, start: number): number {
  const { lower } = subject;
  let place = start;
  for (const word of words) {
    while (place < lower.length && !isWordCode(lower.charCodeAt(place))) place++;
    if (!isEdge(subject, place) || !lower.startsWith(word, place)) return -1;
    place += word.length;
  }
  while (prefix && !isEdge(subject, place)) place++;
  return isEdge(subject, place) ? place : -1;
}

function occurrences(subject: Subject, phrase: Phrase): [number, number][] {
  const found: [number, number][] = [];
  const [first] = phrase.words;
  let start = first ? subject.lower.indexOf(first) : -1;
  while (start !== -1 && found.length < MAX_SPANS) {
    const end = endOf(subject, phrase, start);
    if (end !== -1) found.push([start, end]);
    start = subject.lower.indexOf(first ?? "", Math.max(end, start + 1));
  }
  return found;
}

function mentions({ folded }: Subject, ref: string): [number, number][] {
  const found: [number, number][] = [];
  for (const { 0: text, 1: number, index } of refsIn(folded)) {
    if (number === ref && found.push([index, index + text.length]) === MAX_SPANS) break;
  }
  return found;
}

function spansOf(subject: Subject, { literal, forms, ref }: Term, term: number): Span[] {
  const places = ref ? mentions(subject, ref) : forms.flatMap((form) => occurrences(subject, form));
  // The signs that a term opens with, as in --force or .env, lie before its first word.
  const lead = ref ? literal.indexOf("#") : Math.max(0, literal.search(/[a-z0-9\x80-\uffff]/));
  return places.slice(0, MAX_SPANS).map(([start, end]) => {
    const from = start - lead;
    const asTyped = from >= 0 && from + literal.length >= end && subject.lower.startsWith(literal, from);
    return { start: asTyped ? from : start, end, term, literal: asTyped };
  });
}

/** Uses only the text itself, so that neither the database nor what others wrote has a say in the order. */
export function matchText(text: string, query: Query): Match {
  const folded = fold(text);
  const subject = { folded, lower: folded.toLowerCase() };
  const found = query.terms.map((term, n) => spansOf(subject, term, n));
  const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * text.length) / USUAL_LENGTH);
  const scores = found.map(
    (spans) => spans.length / (spans.length + damping) + Number(spans.some(({ literal }) => literal)),
  );
  const together = query.terms.length > 1 && occurrences(subject, query.whole).length > 0;
  return {
    all: found.every((spans) => spans.length > 0),
    spans: found.flat().sort((a, b) => a.start - b.start),
    score: scores.reduce((sum, score) => sum + score, 0) / scores.length + (together ? 2 : 0),
  };
}
