import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { limitSchema, offsetSchema, sessionIdSchema } from "./fields";
import { presentRecalled, recalledSchema } from "./present";
import { WITH_AUTHOR } from "./search";
import { RECALLERS, readableBy } from "./visibility";

export const getSessionMemories = defineOperation({
  name: "memory.ofSession",
  summary: "One session's memories in full, oldest first.",
  allow: RECALLERS,
  input: z.strictObject({ sessionId: sessionIdSchema, limit: limitSchema(100, 1000), offset: offsetSchema }),
  output: z.object({
    sessionId: z.string(),
    count: z.number(),
    total: z.number(),
    memories: z.array(recalledSchema),
  }),
  async run(ctx, { sessionId, limit, offset }) {
    const where = { sessionId, ...(await readableBy(ctx)) };
    const rows = await ctx.store.read.memory.findMany({
      where,
      include: WITH_AUTHOR,
      orderBy: [{ at: "asc" }, { seq: "asc" }],
      skip: offset,
      take: limit,
    });
    return {
      sessionId,
      count: rows.length,
      total: await ctx.store.read.memory.count({ where }),
      memories: rows.map((row) => presentRecalled(ctx.caller, row)),
    };
  },
});
