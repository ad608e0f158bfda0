import { z } from "zod";
import { requireTextOf } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import {
  authorField,
  authorIdOf,
  browseFields,
  MAX_MATCHES,
  type Page,
  type Paging,
  pageByTime,
  pageOfRanking,
} from "./browse";
import { presentMemory } from "./present";
import { termsOf } from "./query";
import { type AuthoredMemory, searchMemories, WITH_AUTHOR } from "./search";
import { memoryListSchema, memoryViewSchema } from "./views";
import { projectBounding } from "./visibility";

interface Scope {
  seatId?: string;
  projectId?: string;
  kind?: string;
}

async function bestMatches(
  ctx: Context,
  { kind, ...scope }: Scope,
  q: string,
  paging: Paging,
): Promise<Page<AuthoredMemory>> {
  const found = await searchMemories(ctx, { terms: termsOf(q), ...scope, limit: MAX_MATCHES });
  const { rows, nextCursor } = pageOfRanking(
    paging,
    found.filter((row) => !kind || row.kind === kind),
  );
  // A search gives no thought but the caller's own, and a person may read them all.
  const stored = await ctx.store.read.memory.findMany({
    where: { seq: { in: rows.map(({ seq }) => seq) } },
    select: { seq: true, thought: true },
  });
  const thoughts = new Map(stored.map(({ seq, thought }) => [seq, thought]));
  return { rows: rows.map((row) => ({ ...row, thought: thoughts.get(row.seq) ?? "" })), nextCursor };
}

async function list(
  ctx: Context,
  scope: Scope,
  { q, ...paging }: Paging & { q?: string },
): Promise<z.infer<typeof memoryListSchema>> {
  const { rows, nextCursor } = await (q
    ? bestMatches(ctx, scope, q, paging)
    : pageByTime(paging, ({ where, ...query }) =>
        ctx.store.read.memory.findMany({ ...query, where: { ...scope, ...where }, include: WITH_AUTHOR }),
      ));
  return { memories: rows.map((row) => presentMemory(ctx.caller, row)), nextCursor };
}

export const listSeatMemories = defineOperation({
  name: "memory.ofSeat",
  summary: "A seat's memories: newest first, or with q the best matches first.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({ name: seatKeySchema, ...browseFields }),
  output: memoryListSchema,
  async run(ctx, { name, ...asked }) {
    const seat = await getSeatRow(ctx.store.read, name);
    if (ctx.caller.kind !== "seat") requireTextOf(ctx.caller, seat);
    return list(ctx, { seatId: seat.id, projectId: await projectBounding(ctx, seat.id) }, asked);
  },
});

export const listTeamMemories = defineOperation({
  name: "memory.ofTeam",
  summary: "The team's memories, each with its author: newest first, or with q the best matches first.",
  allow: ["reader"],
  input: z.strictObject({ seat: authorField, kind: memoryViewSchema.shape.kind.optional(), ...browseFields }),
  output: memoryListSchema,
  async run(ctx, { seat, kind, ...asked }) {
    return list(ctx, { seatId: await authorIdOf(ctx.store.read, seat), kind }, asked);
  },
});

export const listAuthors = defineOperation({
  name: "memory.authors",
  summary: "The names of the seats that have memories or summaries.",
  allow: ["reader"],
  input: z.strictObject({}),
  output: z.object({ authors: z.array(z.string()) }),
  async run(ctx) {
    const seats = await ctx.store.read.seat.findMany({
      where: { OR: [{ memories: { some: {} } }, { summaries: { some: {} } }] },
      select: { name: true },
    });
    return { authors: seats.map(({ name }) => name).sort((a, b) => a.localeCompare(b)) };
  },
});
