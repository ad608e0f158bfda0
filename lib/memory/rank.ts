import type { Needle, Posting } from "@/lib/db/search/types";
import { wordsOf } from "./query";

const SATURATION = 1.2;
/** Lower than the usual 0.75: a long turn did more work, and is not merely wordier. */
const LENGTH_PENALTY = 0.5;

export interface Candidate extends Posting {
  /** The needles it holds, each weighted by how rare it is. */
  matches: { needle: Needle; weight: number }[];
  /** Its length against the mean of all candidates. */
  relativeLength: number;
}

export function candidatesOf(found: { needle: Needle; postings: Posting[] }[], total: number): Candidate[] {
  const bySeq = new Map<number, Omit<Candidate, "relativeLength">>();
  for (const { needle, postings } of found) {
    const weight = Math.log(1 + (Math.max(0, total - postings.length) + 0.5) / (postings.length + 0.5));
    for (const posting of postings) {
      const candidate = bySeq.get(posting.seq) ?? { ...posting, matches: [] };
      candidate.matches.push({ needle, weight });
      bySeq.set(posting.seq, candidate);
    }
  }
  const all = [...bySeq.values()];
  const meanBytes = all.reduce((sum, { bytes }) => sum + bytes, 0) / all.length || 1;
  return all.map((candidate) => ({ ...candidate, relativeLength: candidate.bytes / meanBytes }));
}

/** BM25. Without the text, each needle counts once; so does one that matched only by its stem. */
export function scoreOf({ matches, relativeLength }: Candidate, text: string = ""): number {
  const spaced = ` ${wordsOf(text).join("  ")} `;
  const damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength);
  return matches.reduce((score, { needle, weight }) => {
    const parts =
      "words" in needle ? spaced.split(` ${needle.words.join("  ")} `) : text.split(needle.substring);
    const count = Math.max(1, parts.length - 1);
    return score + (weight * count * (SATURATION + 1)) / (count + damping);
  }, 0);
}

export function bestFirst(a: { score: number; seq: number }, b: { score: number; seq: number }): number {
  return b.score - a.score || b.seq - a.seq;
}
