import { MAX_POSTINGS } from "@/lib/db/search/postings";
import type { Needle, Posting } from "@/lib/db/search/types";
import { wordsOf } from "./query";

const SATURATION = 1.2;
/** Lower than the usual 0.75: a long turn did more work, and is not merely wordier. */
const LENGTH_PENALTY = 0.5;

/** The memories that a search covers. */
export interface Corpus {
  total: number;
  firstSeq: number;
  lastSeq: number;
}

export interface Term {
  needle: Needle;
  /** Higher for a rarer term. */
  weight: number;
  postings: Posting[];
  /** Whether earlier memories hold it was not looked up. */
  knownFromSeq: number;
}

export interface Candidate {
  seq: number;
  /** The terms that the index found in it. */
  matched: Term[];
  /** Its length against the mean of all candidates. */
  relativeLength: number;
}

/** When the postings were cut off, the term is taken to be as frequent before the cut as after. */
export function weigh(needle: Needle, postings: Posting[], { total, firstSeq, lastSeq }: Corpus): Term {
  const knownFromSeq = postings[MAX_POSTINGS - 1]?.seq ?? firstSeq;
  const knownShare = Math.max(1, lastSeq - knownFromSeq + 1) / (lastSeq - firstSeq + 1);
  const holders = Math.min(total, postings.length / knownShare);
  return { needle, postings, knownFromSeq, weight: Math.log(1 + (total - holders + 0.5) / (holders + 0.5)) };
}

export function candidatesOf(terms: readonly Term[]): Candidate[] {
  const bySeq = new Map<number, { seq: number; bytes: number; matched: Term[] }>();
  for (const term of terms) {
    for (const { seq, bytes } of term.postings) {
      const known = bySeq.get(seq);
      if (known) known.matched.push(term);
      else bySeq.set(seq, { seq, bytes, matched: [term] });
    }
  }
  const all = [...bySeq.values()];
  const meanBytes = all.reduce((sum, { bytes }) => sum + bytes, 0) / all.length || 1;
  return all.map(({ seq, bytes, matched }) => ({ seq, matched, relativeLength: bytes / meanBytes }));
}

function bm25({ weight }: Term, count: number, { relativeLength }: Candidate): number {
  const damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength);
  return (weight * count * (SATURATION + 1)) / (count + damping);
}

/** From the index alone, where each term counts once. */
export function roughScore(candidate: Candidate): number {
  return candidate.matched.reduce((score, term) => score + bm25(term, 1, candidate), 0);
}

/** With the text to count in. A term that matched only by its stem still counts once. */
export function fullScore(candidate: Candidate, terms: readonly Term[], text: string): number {
  const spaced = ` ${wordsOf(text).join("  ")} `;
  return terms.reduce((score, term) => {
    const { needle, knownFromSeq } = term;
    const matched = candidate.matched.includes(term);
    if (!matched && candidate.seq >= knownFromSeq) return score;
    const parts =
      "words" in needle ? spaced.split(` ${needle.words.join("  ")} `) : text.split(needle.substring);
    return score + bm25(term, Math.max(matched ? 1 : 0, parts.length - 1), candidate);
  }, 0);
}

export function bestFirst(a: { score: number; seq: number }, b: { score: number; seq: number }): number {
  return b.score - a.score || b.seq - a.seq;
}
