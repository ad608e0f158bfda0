import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { retrievalSchema } from "@/lib/models/views";
import { sessionIdSchema } from "./fields";
import { presentRecalled, recalledSchema, stampOf, stampSchema, summaryOf } from "./present";
import { recall, recallSchema, relevanceOf, relevanceSchema } from "./recall";
import { RECALLERS } from "./visibility";

const hitSchema = z.union([recalledSchema, stampSchema.extend({ summary: z.string() })]).and(relevanceSchema);

export const queryRawMemories = defineOperation({
  name: "memory.search",
  summary:
    'Search your project\'s memories. Unless retrievalMode is hybrid, only words match: use refs, paths, symbols or a "quoted phrase". A miss does not prove that nothing was saved.',
  allow: RECALLERS,
  input: recallSchema.extend({
    sessionId: sessionIdSchema.optional(),
    detail: z.enum(["summary", "full"]).default("full"),
  }),
  output: z.object({
    query: z.string(),
    count: z.number(),
    results: z.array(hitSchema),
    ...retrievalSchema.shape,
  }),
  async run(ctx, { sessionId, detail, ...asked }) {
    const { memories, ...retrieval } = await recall(ctx, asked, sessionId);
    const results = memories.map((memory) => ({
      ...(detail === "full"
        ? presentRecalled(ctx.caller, memory)
        : { ...stampOf(memory), summary: summaryOf(memory) }),
      ...relevanceOf(ctx.caller, memory),
    }));
    return { query: asked.query, count: results.length, results, ...retrieval };
  },
});
