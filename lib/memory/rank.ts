import { MAX_POSTINGS } from "@/lib/db/search/postings";
import type { Needle, Posting } from "@/lib/db/search/types";
import type { Window } from "@/lib/db/search/windows";
import { stemOf, stemsOf } from "./stems";

const SATURATION = 1.2;
/** Lower than the usual 0.75: a long turn did more work, and is not merely wordier. */
const LENGTH_PENALTY = 0.5;

/** What is added to BM25. The benchmark turns each off to measure it. */
export interface Method {
  /** What a term in a nearby turn counts for, by that turn's distance. "Do that" is about what came before. */
  nearby: Readonly<Record<number, number>>;
  /** What a term that recurs in the session counts for. */
  session: number;
  /** How much a score rises when the prompt, which is a turn's title, holds the whole query. */
  prompt: number;
  irregularForms: boolean;
  dates: boolean;
}

export const METHOD: Method = {
  nearby: { [-2]: 0.3, [-1]: 0.5, 1: 0.3, 2: 0.2 },
  session: 0.5,
  prompt: 1,
  irregularForms: true,
  dates: true,
};

export const BM25_ALONE: Method = { nearby: {}, session: 0, prompt: 0, irregularForms: false, dates: false };

/** The memories that a search covers. */
export interface Corpus {
  total: number;
  firstSeq: number;
  lastSeq: number;
}

export interface Term {
  /** Null for a period of time. */
  needle: Needle | null;
  /** Higher for a rarer term. */
  weight: number;
  holders: ReadonlySet<number>;
  /** Whether earlier memories hold it was not looked up. */
  knownFromSeq: number;
}

export interface Candidate {
  seq: number;
  /** By term: how often it holds it, and what its neighbours add to that. */
  counts: number[];
  nearby: number[];
  /** What its session adds. */
  sessionScore: number;
  /** Its length against the mean of all that match. */
  relativeLength: number;
}

export interface Scored {
  seq: number;
  score: number;
}

export function bestFirst(a: Scored, b: Scored): number {
  return b.score - a.score || b.seq - a.seq;
}

export function rarity(holders: number, total: number): number {
  return Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
}

function saturate(count: number): number {
  return (count * (SATURATION + 1)) / (count + SATURATION);
}

function lengthFactor(relativeLength: number): number {
  return 1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength;
}

/** How much of a corpus lies at or after `seq`. */
export function shareFrom(seq: number, { firstSeq, lastSeq }: Omit<Corpus, "total">): number {
  return Math.max(1, lastSeq - seq + 1) / (lastSeq - firstSeq + 1);
}

/** `seqs` is latest first. When it was cut off, the term is taken to be as frequent before the cut as after. */
export function weigh(needle: Needle | null, seqs: number[], corpus: Corpus): Term {
  const knownFromSeq = seqs[MAX_POSTINGS - 1] ?? corpus.firstSeq;
  const holders = Math.min(corpus.total, seqs.length / shareFrom(knownFromSeq, corpus));
  return { needle, holders: new Set(seqs), knownFromSeq, weight: rarity(holders, corpus.total) };
}

export function relativeLengthsOf(postings: readonly Posting[]): (seq: number) => number {
  const sizes = new Map<number, number>();
  for (const { seq, bytes } of postings) sizes.set(seq, bytes);
  let sum = 0;
  for (const bytes of sizes.values()) sum += bytes;
  const mean = sum / sizes.size || 1;
  return (seq) => (sizes.get(seq) ?? mean) / mean;
}

/** The best by the index alone, where each term counts once. */
export function seedsOf(terms: readonly Term[], lengthOf: (seq: number) => number, limit: number): number[] {
  const weights = new Map<number, number>();
  for (const { holders, weight } of terms) {
    for (const seq of holders) weights.set(seq, (weights.get(seq) ?? 0) + weight);
  }
  const scored: Scored[] = [];
  const scores = new Float64Array(weights.size);
  weights.forEach((weight, seq) => {
    const score = weight * saturate(1 / lengthFactor(lengthOf(seq)));
    scores[scored.push({ seq, score }) - 1] = score;
  });
  // Bare numbers sort many times faster than objects.
  const lowest = scores.sort().at(-limit) ?? 0;
  return scored
    .filter(({ score }) => score >= lowest)
    .sort(bestFirst)
    .slice(0, limit)
    .map(({ seq }) => seq);
}

/** Every memory in the windows, with the evidence of its neighbours and its session. */
export function candidatesOf(
  terms: readonly Term[],
  windows: readonly Window[],
  lengthOf: (seq: number) => number,
  method: Method,
): Candidate[] {
  const sessions = new Map<string, Map<number, Map<number, number>>>();
  for (const { session, seqs } of windows) {
    const members = sessions.get(session) ?? new Map<number, Map<number, number>>();
    sessions.set(session, members);
    seqs.forEach((seq, place) => {
      const neighbours = members.get(seq) ?? new Map<number, number>();
      members.set(seq, neighbours);
      for (const [at, other] of seqs.entries()) neighbours.set(other, method.nearby[at - place] ?? 0);
    });
  }
  return [...sessions.values()].flatMap((members) => {
    const seqs = [...members.keys()];
    const recurring = terms.reduce((sum, { holders, weight }) => {
      const held = seqs.filter((seq) => holders.has(seq)).length;
      return sum + (weight * held) / (held + 1);
    }, 0);
    return Array.from(members, ([seq, neighbours]) => ({
      seq,
      counts: terms.map(({ holders }) => Number(holders.has(seq))),
      nearby: terms.map(({ holders }) => {
        let sum = 0;
        for (const [other, share] of neighbours) if (holders.has(other)) sum += share;
        return sum;
      }),
      sessionScore: method.session * recurring,
      relativeLength: lengthOf(seq),
    }));
  });
}

export function scoreOf(
  { counts, nearby, sessionScore, relativeLength }: Candidate,
  terms: readonly Term[],
): number {
  const factor = lengthFactor(relativeLength);
  return terms.reduce(
    (score, { weight }, at) => score + weight * saturate((counts[at] ?? 0) / factor + (nearby[at] ?? 0)),
    sessionScore,
  );
}

function counterFor(text: string): (needle: Needle | null) => number {
  const spaced = ` ${stemsOf(text).join("  ")} `;
  return (needle) => {
    if (!needle) return 0;
    if ("substring" in needle) return text.split(needle.substring).length - 1;
    const phrases = [needle.words.map(stemOf).join("  "), ...(needle.forms ?? []).map(stemOf)];
    return phrases.reduce((count, phrase) => count + spaced.split(` ${phrase} `).length - 1, 0);
  };
}

/** With the text to count in. A term that the index found elsewhere, as among the files, still counts once. */
export function fullScore(
  candidate: Candidate,
  terms: readonly Term[],
  { prompt, body }: { prompt: string; body: string },
  method: Method,
): number {
  const [inPrompt, inBody] = [counterFor(prompt), counterFor(body)];
  let prompted = 0;
  const counts = terms.map(({ needle, knownFromSeq }, at) => {
    const held = candidate.counts[at] ?? 0;
    if (!held && candidate.seq >= knownFromSeq) return 0;
    const asked = inPrompt(needle);
    if (asked > 0) prompted++;
    return Math.max(held, asked + inBody(needle));
  });
  // Terms that nothing holds say nothing of any prompt.
  const known = terms.filter(({ holders }) => holders.size > 0).length;
  return scoreOf({ ...candidate, counts }, terms) * (1 + method.prompt * Math.sqrt(prompted / known));
}
