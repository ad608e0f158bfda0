import { z } from "zod";
import { requireTextOf } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { timeSchema } from "@/lib/core/time";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { querySchema } from "./fields";
import { latestMemories } from "./latest";
import { presentMemory } from "./present";
import { termsOf } from "./query";
import { type AuthoredMemory, searchMemories } from "./search";
import { memoryListSchema } from "./views";
import { projectBounding } from "./visibility";

/** Every page of a search is cut from the same ranking, so that none repeats or skips a memory. */
const MAX_MATCHES = 200;

interface Paging {
  limit: number;
  cursor?: string;
}
type Page = { rows: AuthoredMemory[]; nextCursor: string | null };

const placeSchema = z.object({ at: timeSchema.pipe(z.coerce.date()), seq: z.int32() });

async function newestFirst(ctx: Context, seatId: string, { limit, cursor }: Paging): Promise<Page> {
  const found = await latestMemories(ctx, seatId, decodeCursor(cursor, placeSchema), limit + 1);
  return toPage(found, limit, ({ at, seq }) => encodeCursor({ at, seq }));
}

async function bestMatches(
  ctx: Context,
  seatId: string,
  q: string,
  { limit, cursor }: Paging,
): Promise<Page> {
  const offset = decodeCursor(cursor, z.int32().min(0)) ?? 0;
  const projectId = await projectBounding(ctx, seatId);
  const found = await searchMemories(ctx, { terms: termsOf(q), seatId, projectId, limit: MAX_MATCHES });
  const { rows, nextCursor } = toPage(found.slice(offset), limit, () => encodeCursor(offset + limit));
  // A search gives no thought but the caller's own, and a person may read them all.
  const stored = await ctx.store.read.memory.findMany({
    where: { seq: { in: rows.map(({ seq }) => seq) } },
    select: { seq: true, thought: true },
  });
  const thoughts = new Map(stored.map(({ seq, thought }) => [seq, thought]));
  return { rows: rows.map((row) => ({ ...row, thought: thoughts.get(row.seq) ?? "" })), nextCursor };
}

export const listSeatMemories = defineOperation({
  name: "memory.ofSeat",
  summary: "A seat's memories: newest first, or with q the best matches first.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({
    name: seatKeySchema,
    q: querySchema.or(z.string().trim().max(0)).optional(),
    ...pageFields(30, 200),
  }),
  output: memoryListSchema,
  async run(ctx, { name, q, ...paging }) {
    const seat = await getSeatRow(ctx.store.read, name);
    if (ctx.caller.kind !== "seat") requireTextOf(ctx.caller, seat);
    const { rows, nextCursor } = await (q
      ? bestMatches(ctx, seat.id, q, paging)
      : newestFirst(ctx, seat.id, paging));
    return { memories: rows.map((row) => presentMemory(ctx.caller, row)), nextCursor };
  },
});
