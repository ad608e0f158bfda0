import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { reciprocalRank } from "@/lib/memory/fuse";
import { termsOf } from "@/lib/memory/query";
import { recall, recallSchema, recallScope } from "@/lib/memory/recall";
import { WITH_AUTHOR } from "@/lib/memory/search";
import { RECALLERS } from "@/lib/memory/visibility";
import { retrievalSchema } from "@/lib/models/views";
import { type Hit, resultOf, resultSchema } from "./result";
import { searchSummaries } from "./search";

/** One session can hold many of the best memories, so more are searched than sessions are wanted. */
const SEARCHED = 200;

export const querySummaries = defineOperation({
  name: "memory.summaries",
  summary:
    "Find sessions by their summaries and memories. source says if the record or a model gave the summary.",
  allow: RECALLERS,
  input: recallSchema.extend({
    category: z.string().max(100).optional().describe("Narrows only summaries imported from Neo."),
  }),
  output: retrievalSchema.extend({ query: z.string(), count: z.number(), results: z.array(resultSchema) }),
  async run(ctx, { category, ...asked }) {
    const db = ctx.store.read;
    const scope = await recallScope(ctx, asked);
    const { memories, ...retrieval } = await recall(ctx, { ...asked, nResults: SEARCHED });
    const hits = new Map<string, Hit>();
    for (const best of memories) {
      const { seatId, sessionId, seat } = best;
      const key = `${seatId} ${sessionId}`;
      if (sessionId === null || hits.has(key)) continue;
      hits.set(key, { seatId, sessionId, author: seat.name, best, score: reciprocalRank(hits.size) });
    }
    const seqs = scope ? await searchSummaries(db, termsOf(asked.query), scope, SEARCHED) : [];
    for (const stored of await db.summary.findMany({ where: { seq: { in: seqs } }, include: WITH_AUTHOR })) {
      const { seatId, sessionId, seat, seq } = stored;
      const key = `${seatId} ${sessionId}`;
      const known = hits.get(key);
      const score = (known?.score ?? 0) + reciprocalRank(seqs.indexOf(seq));
      hits.set(key, { ...known, seatId, sessionId, author: seat.name, stored, score });
    }

    const results: z.infer<typeof resultSchema>[] = [];
    for (const hit of [...hits.values()].sort((a, b) => b.score - a.score)) {
      const result = await resultOf(ctx, hit);
      if (!category || !result.category || result.category === category) results.push(result);
      if (results.length === asked.nResults) break;
    }
    return { query: asked.query, count: results.length, results, ...retrieval };
  },
});
