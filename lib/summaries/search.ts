import { setImmediate } from "node:timers/promises";
import type { Prisma, Reader } from "@/lib/db/types";
import { needlesOf } from "@/lib/memory/query";
import { bestFirst, rarity } from "@/lib/memory/rank";
import { stemOf } from "@/lib/memory/stems";

/** Of a term that is in more summaries than this, only the latest are looked up. */
const MAX_HOLDERS = 2000;

/** The `seq` of the summaries that hold the most, and the rarest, of the terms. Best first. */
export async function searchSummaries(
  db: Reader,
  terms: readonly string[],
  scope: Prisma.SummaryWhereInput,
  limit: number,
): Promise<number[]> {
  const total = await db.summary.count({ where: scope });
  const scores = new Map<number, number>();
  for (const needle of total > 0 ? needlesOf(terms) : []) {
    await setImmediate();
    const contains = "words" in needle ? ` ${needle.words.map(stemOf).join(" ")} ` : needle.substring;
    const holders = await db.summary.findMany({
      where: { ...scope, words: { contains } },
      select: { seq: true },
      orderBy: { seq: "desc" },
      take: MAX_HOLDERS,
    });
    const weight = rarity(holders.length, Math.max(total, holders.length));
    for (const { seq } of holders) scores.set(seq, (scores.get(seq) ?? 0) + weight);
  }
  return Array.from(scores, ([seq, score]) => ({ seq, score }))
    .sort(bestFirst)
    .slice(0, limit)
    .map(({ seq }) => seq);
}
