import { z } from "zod";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { newestFirst, pageFields } from "@/lib/core/paging";
import { storable } from "@/lib/core/text";
import { getSeatRow } from "@/lib/seats/find";
import { presentRecovery } from "./present";
import { recoveryListSchema, recoveryViewSchema } from "./views";

export const listRecoveries = defineOperation({
  name: "recovery.list",
  summary: "A seat's recoveries, newest first.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({ name: z.string().min(1).max(200), ...pageFields(10, 50) }),
  output: recoveryListSchema,
  async run(ctx, { name, ...page }) {
    const seat = await getSeatRow(ctx.store.read, name);
    const { query, finish } = newestFirst("at", page);
    const { rows, nextCursor } = finish(
      await ctx.store.read.recovery.findMany({ ...query, where: { seatId: seat.id, ...query.where } }),
    );
    return { recoveries: rows.map((row) => presentRecovery(ctx, row, seat)), nextCursor };
  },
});

export const getRecovery = defineOperation({
  name: "recovery.get",
  summary: "One recovery, check by check, with its ledger and brief.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({ id: z.string().min(1).max(100) }),
  output: recoveryViewSchema,
  async run(ctx, { id }) {
    const where = { id: storable(id) };
    const recovery = await ctx.store.read.recovery.findUnique({ where, include: { seat: true } });
    if (recovery) return presentRecovery(ctx, recovery, recovery.seat);
    throw new WatchbillError("not_found", "There is no such recovery. A seat's page lists its recoveries.");
  },
});
