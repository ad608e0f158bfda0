import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { limitSchema, offsetSchema, sessionIdSchema } from "./fields";
import { presentRecalled, recalledSchema } from "./present";
import { WITH_AUTHOR } from "./search";
import { RECALLERS, readableBy } from "./visibility";

/** A page ends early at this length, since it all goes into an agent's context. */
const MAX_PAGE_LENGTH = 80_000;

export const getSessionMemories = defineOperation({
  name: "memory.ofSession",
  summary: "One session's memories in full, oldest first. If count is below total, go on with offset.",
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
    let length = 0;
    const memories = rows
      .map((row) => presentRecalled(ctx.caller, row))
      .filter((memory, index) => {
        length += JSON.stringify(memory).length;
        return index === 0 || length <= MAX_PAGE_LENGTH;
      });
    return {
      sessionId,
      count: memories.length,
      total: await ctx.store.read.memory.count({ where }),
      memories,
    };
  },
});
