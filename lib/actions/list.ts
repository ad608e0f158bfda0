import { z } from "zod";
import { mayReadTextOf } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { getActionRow } from "./find";
import { type ActionWithSeats, presentAction, WITH_SEATS } from "./present";
import { type ActionView, actionListSchema, actionViewSchema } from "./views";

/** How a fresh agent's run ended is told in its harness's words, which may quote the agent. */
async function presentTo({ caller, store }: Context, action: ActionWithSeats): Promise<ActionView> {
  const { mode, state, detail, seatId, target } = action;
  const quotes = mode === "fresh" && detail !== null && (state === "failed" || state === "done");
  if (!quotes || mayReadTextOf(caller, await getSeatRow(store.read, seatId))) return presentAction(action);
  const outcome = state === "done" ? "accepted the work, and its run has ended" : "did not take the work";
  return presentAction({ ...action, detail: `${target.name} ${outcome}. The reader role sees more.` });
}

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
    return { actions: await Promise.all(rows.map((row) => presentTo(ctx, row))), nextCursor };
  },
});

export const getAction = defineOperation({
  name: "actions.get",
  summary: "One action, and how far it has got.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({ id: z.string().max(200) }),
  output: actionViewSchema,
  run: async (ctx, { id }) => presentTo(ctx, await getActionRow(ctx.store.read, id)),
});
