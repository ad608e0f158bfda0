import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import type { Memory } from "@/lib/db/types";
import { excerpt, summaryOf } from "./present";
import { recall, recallSchema, relevanceOf, relevanceSchema } from "./recall";
import type { FoundMemory } from "./search";
import { projectBounding, RECALLERS } from "./visibility";

/** One session can hold many of the best memories, so more are searched than sessions are wanted. */
const MEMORIES_SEARCHED = 200;

const summarySchema = relevanceSchema.extend({
  id: z.string(),
  sessionId: z.string(),
  timestamp: z.string(),
  agentIdentity: z.string(),
  title: z.string(),
  summary: z.string(),
  memoryCount: z.number(),
  totalToolCalls: z.number(),
  /** Drawn from the record, as against written by a model. */
  source: z.literal("record"),
});

/** Only one author's part of a session, since any seat can file a note under any session's id. */
async function summarise(
  ctx: Context,
  best: FoundMemory,
  sessionId: string,
): Promise<z.infer<typeof summarySchema>> {
  const { memory } = ctx.store.read;
  const where = { sessionId, seatId: best.seatId, projectId: await projectBounding(ctx, best.seatId) };
  const end = async (order: "asc" | "desc"): Promise<Memory> =>
    (await memory.findFirst({ where, orderBy: [{ at: order }, { seq: order }] })) ?? best;
  const [first, last] = [await end("asc"), await end("desc")];
  const totals = await memory.aggregate({ where, _count: true, _sum: { toolCalls: true } });
  const lines = new Map([
    [first.id, `Began: ${summaryOf(first)}`],
    [best.id, `Best match: ${summaryOf(best)}`],
  ]);
  if (!lines.has(last.id)) lines.set(last.id, `Latest: ${summaryOf(last)}`);
  return {
    id: `summary_${sessionId}`,
    sessionId,
    timestamp: last.at.toISOString(),
    agentIdentity: `@${best.seat.name}`,
    title: excerpt(first.prompt, 100),
    summary: [...lines.values()].join("\n"),
    memoryCount: totals._count,
    totalToolCalls: totals._sum.toolCalls ?? 0,
    source: "record",
    ...relevanceOf(ctx.caller, best),
  };
}

export const querySummaries = defineOperation({
  name: "memory.summaries",
  summary:
    "Find sessions by the words in their memories. Each is summed up from the record, without a model.",
  allow: RECALLERS,
  input: recallSchema.extend({
    category: z.string().max(100).optional().describe("Ignored: sessions have no category."),
  }),
  output: z.object({ query: z.string(), count: z.number(), results: z.array(summarySchema) }),
  async run(ctx, asked) {
    const summaries = new Map<string, z.infer<typeof summarySchema>>();
    for (const memory of await recall(ctx, { ...asked, nResults: MEMORIES_SEARCHED })) {
      const key = `${memory.seatId} ${memory.sessionId}`;
      if (memory.sessionId === null || summaries.has(key)) continue;
      summaries.set(key, await summarise(ctx, memory, memory.sessionId));
      if (summaries.size === asked.nResults) break;
    }
    return { query: asked.query, count: summaries.size, results: [...summaries.values()] };
  },
});
