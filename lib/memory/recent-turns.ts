import { z } from "zod";
import { requireSeat } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { timeSchema } from "@/lib/core/time";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { limitSchema } from "./fields";
import { latestMemories, type Place } from "./latest";
import { stampOf, stampSchema, summaryOf } from "./present";
import { RECALLERS, thoughtFor } from "./visibility";

const cursorSchema = z.strictObject({
  timestamp: timeSchema,
  id: z.string().max(400).optional(),
});

const turnSchema = stampSchema.extend({
  /** Part of Neo's shape, as is `summaryFallback`: a summary here is never a model's. */
  projectionPending: z.literal(false),
  summary: z.string().optional(),
  summaryFallback: z.literal(true).optional(),
  miniSummary: z.string().optional(),
  prompt: z.string().optional(),
  thought: z.string().optional(),
  response: z.string().optional(),
});

async function seatIdOf(ctx: Context, identity: string): Promise<string> {
  return /^@?me$/i.test(identity)
    ? requireSeat(ctx.caller).id
    : (await getSeatRow(ctx.store.read, identity)).id;
}

async function placeOf(
  ctx: Context,
  seatId: string,
  { timestamp, id }: z.infer<typeof cursorSchema>,
): Promise<Place> {
  const last = id
    ? await ctx.store.read.memory.findFirst({ where: { id, seatId }, select: { seq: true } })
    : null;
  return { at: new Date(timestamp), seq: last?.seq ?? 0 };
}

export const queryRecentTurns = defineOperation({
  name: "memory.recent",
  summary: "A seat's latest turns and notes, newest first, the turn in progress included.",
  allow: RECALLERS,
  input: z.strictObject({
    agentIdentity: seatKeySchema.default("@me"),
    limit: limitSchema(20, 100),
    before: cursorSchema.optional().describe("The last page's nextCursor."),
    detail: z.enum(["summary", "full"]).default("summary"),
    projection: z
      .enum(["public", "private"])
      .default("public")
      .describe("private with full adds your own thought."),
  }),
  output: z.object({ count: z.number(), turns: z.array(turnSchema), nextCursor: cursorSchema.nullable() }),
  async run(ctx, { agentIdentity, limit, before, detail, projection }) {
    const seatId = await seatIdOf(ctx, agentIdentity);
    const found = await latestMemories(
      ctx,
      seatId,
      before && (await placeOf(ctx, seatId, before)),
      limit + 1,
    );
    const turns = found.slice(0, limit).map((memory) => ({
      ...stampOf(memory),
      projectionPending: false as const,
      ...(detail === "summary"
        ? { summary: summaryOf(memory), summaryFallback: true as const }
        : {
            miniSummary: summaryOf(memory),
            prompt: memory.prompt,
            thought: projection === "private" ? thoughtFor(ctx.caller, memory) : undefined,
            response: memory.response,
          }),
    }));
    const last = found.length > limit ? turns.at(-1) : undefined;
    return {
      count: turns.length,
      turns,
      nextCursor: last ? { timestamp: last.timestamp, id: last.id } : null,
    };
  },
});
