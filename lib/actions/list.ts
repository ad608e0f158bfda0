import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { getActionRow } from "./find";
import { presentAction, WITH_SEATS } from "./present";
import { actionListSchema, actionViewSchema } from "./views";

export const listActions = defineOperation({
  name: "actions.list",
  summary: "What was asked of a seat or delegated to it, newest first.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({ name: seatKeySchema, ...pageFields(20, 200) }),
  output: actionListSchema,
  async run(ctx, { name, limit, cursor }) {
    const { id } = await getSeatRow(ctx.store.read, name);
    const found = await ctx.store.read.action.findMany({
      where: { OR: [{ seatId: id }, { targetSeatId: id }], seq: { lt: decodeCursor(cursor, z.int32()) } },
      include: WITH_SEATS,
      orderBy: { seq: "desc" },
      take: limit + 1,
    });
    const { rows, nextCursor } = toPage(found, limit, (last) => encodeCursor(last.seq));
    return { actions: rows.map(presentAction), nextCursor };
  },
});

export const getAction = defineOperation({
  name: "actions.get",
  summary: "One action, and how far it has got.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({ id: z.string().max(200) }),
  output: actionViewSchema,
  run: async (ctx, { id }) => presentAction(await getActionRow(ctx.store.read, id)),
});
