import type { Context } from "@/lib/core/context";
import { type Near, nearest } from "@/lib/embeddings/nearest";
import type { Retrieval } from "@/lib/models/views";
import { bestFirst, type Method, type Scored } from "./rank";
import { type FoundMemory, type MemoryQuery, readMemories, searchMemories } from "./search";

/** Far below the customary 60, so that the first of one ranking is not buried by the middling of both. */
const RANK_OFFSET = 5;
/** A little under 1, so that an exact ref or symbol wins a tie. */
const MEANING_WEIGHT = 0.9;
/** Puts fused scores in the range of those by words. */
const SCALE = 4 * (RANK_OFFSET + 1);

export interface Recalled extends Retrieval {
  /** `similarity` is the cosine of one that was found by meaning. */
  memories: (FoundMemory & Partial<Near>)[];
}

export function reciprocalRank(place: number): number {
  return SCALE / (RANK_OFFSET + 1 + place);
}

/** Reciprocal rank fusion. One that has no vector yet is taken to rank as it does by words. */
export function fuse(
  byWords: readonly number[],
  byMeaning: readonly number[],
  embedded: ReadonlySet<number>,
): Scored[] {
  const scores = new Map(byMeaning.map((seq, place) => [seq, MEANING_WEIGHT * reciprocalRank(place)]));
  for (const [place, seq] of byWords.entries()) {
    const meaning = scores.get(seq) ?? (embedded.has(seq) ? 0 : MEANING_WEIGHT * reciprocalRank(place));
    scores.set(seq, meaning + reciprocalRank(place));
  }
  return Array.from(scores, ([seq, score]) => ({ seq, score })).sort(bestFirst);
}

/** By words, and by the meaning of `text` where an endpoint allows it. */
export async function recallMemories(
  ctx: Context,
  query: MemoryQuery,
  { text, wait, method }: { text: string; wait?: boolean; method?: Method },
): Promise<Recalled> {
  const { limit, excludeIds = [] } = query;
  const [{ memories: near, ...retrieval }, byWords] = await Promise.all([
    nearest(ctx, text, query, limit + excludeIds.length, { wait }),
    searchMemories(ctx, query, method),
  ]);
  if (retrieval.retrievalMode === "lexical") return { ...retrieval, memories: byWords };

  const seqs = byWords.map(({ seq }) => seq);
  const vectors = await ctx.store.read.memoryVector.findMany({
    where: { memorySeq: { in: seqs } },
    select: { memorySeq: true },
  });
  const similarities = new Map(near.map(({ seq, similarity }) => [seq, similarity]));
  const rows = await readMemories(
    ctx,
    [...similarities.keys()].filter((seq) => !seqs.includes(seq)),
  );
  for (const memory of byWords) rows.set(memory.seq, memory);
  const byMeaning = [...similarities.keys()].filter((seq) => !excludeIds.includes(rows.get(seq)?.id ?? ""));
  const memories = fuse(seqs, byMeaning, new Set(vectors.map(({ memorySeq }) => memorySeq))).flatMap(
    ({ seq, score }) => {
      const row = rows.get(seq);
      return row ? [{ ...row, score, similarity: similarities.get(seq) }] : [];
    },
  );
  return { ...retrieval, memories: memories.slice(0, limit) };
}
