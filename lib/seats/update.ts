import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { defineOperation } from "@/lib/core/operation";
import { toJson } from "@/lib/db/json";
import { reassessSeat } from "@/lib/ingest/reassess";
import { getSeatRow } from "./find";
import { seatKeySchema, seatNameSchema } from "./names";
import { renameSeat } from "./rename";
import { getSeat } from "./roster";
import { requireOrdered, teamThresholds, thresholdOverridesSchema } from "./thresholds";
import { seatDetailSchema } from "./views";

const inputSchema = z
  .strictObject({
    name: seatKeySchema,
    newName: seatNameSchema.optional().describe("The old name keeps working."),
    limitOverride: z
      .int()
      .min(1000)
      .max(100_000_000)
      .nullable()
      .optional()
      .describe("The context size, in tokens, at which it compacts. Null removes the override."),
    thresholds: thresholdOverridesSchema
      .nullable()
      .optional()
      .describe("Replaces its overrides of the team's thresholds. Null removes them."),
    conversations: z
      .boolean()
      .optional()
      .describe("Also write each session to plain files, before its compactions."),
  })
  .refine(
    ({ name: _, ...changes }) => Object.values(changes).some((field) => field !== undefined),
    "Nothing to change: give newName, limitOverride, thresholds or conversations.",
  );

export const updateSeat = defineOperation({
  name: "seats.update",
  summary: "Rename a seat, override its context limit or thresholds, or have it keep a conversations folder.",
  allow: ["admin"],
  input: inputSchema,
  output: seatDetailSchema,
  async run(ctx, { name, newName, conversations, ...overrides }) {
    const { limitOverride, thresholds } = overrides;
    const affectsHealth = limitOverride !== undefined || thresholds !== undefined;
    const id = await ctx.store.write(async (tx) => {
      const seat = await getSeatRow(tx, name);
      if (newName !== undefined) await renameSeat(tx, ctx, seat, newName);
      if (thresholds) requireOrdered({ ...(await teamThresholds(tx)), ...thresholds });
      if (affectsHealth) {
        await tx.seat.update({
          where: { id: seat.id },
          data: {
            limitOverride,
            thresholds: thresholds === undefined ? undefined : toJson(thresholds ?? {}),
          },
        });
        await recordAudit(tx, ctx, "seats.update", newName ?? seat.name, JSON.stringify(overrides));
      }
      if (conversations !== undefined && conversations !== (seat.conversationsSince !== null)) {
        await tx.seat.update({
          where: { id: seat.id },
          data: { conversationsSince: conversations ? ctx.now() : null },
        });
        await recordAudit(tx, ctx, "seats.update", newName ?? seat.name, JSON.stringify({ conversations }));
      }
      await recordChange(tx, ctx, "seat", seat.id);
      return seat.id;
    });
    if (affectsHealth) await reassessSeat(ctx, id);
    return getSeat(ctx, { name: id });
  },
});
