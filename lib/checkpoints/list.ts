import { z } from "zod";
import { requireTextOf } from "@/lib/auth/permissions";
import { defineOperation } from "@/lib/core/operation";
import { newestFirst, pageFields } from "@/lib/core/paging";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { sessionInView } from "@/lib/seats/session-in-view";
import { drawCheckpoint } from "./draw";
import { gatherMaterial } from "./material";
import { presentCheckpoint } from "./store";
import { checkpointDraftSchema, checkpointListSchema } from "./views";

export const listCheckpoints = defineOperation({
  name: "checkpoints.list",
  summary: "A seat's checkpoints, newest first.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({ name: seatKeySchema, ...pageFields(20, 100) }),
  output: checkpointListSchema,
  async run(ctx, { name, ...page }) {
    const seat = await getSeatRow(ctx.store.read, name);
    requireTextOf(ctx.caller, seat);
    const { query, finish } = newestFirst("createdAt", page);
    const { rows, nextCursor } = finish(
      await ctx.store.read.checkpoint.findMany({ ...query, where: { seatId: seat.id, ...query.where } }),
    );
    return { checkpoints: rows.map(presentCheckpoint), nextCursor };
  },
});

export const draftCheckpoint = defineOperation({
  name: "checkpoints.draft",
  summary: "A checkpoint filled in from the seat's record. Nothing is saved.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({ name: seatKeySchema, sessionId: z.string().max(200).optional() }),
  output: checkpointDraftSchema,
  async run(ctx, { name, sessionId }) {
    const seat = await getSeatRow(ctx.store.read, name);
    requireTextOf(ctx.caller, seat);
    return drawCheckpoint(await gatherMaterial(ctx, seat, await sessionInView(ctx, seat, sessionId)));
  },
});
