import { z } from "zod";
import { requireSeat } from "@/lib/auth/permissions";
import { recordChange } from "@/lib/changes/record";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { redactText } from "@/lib/transcripts/redact";

export const resolveCommitment = defineOperation({
  name: "commitments.resolve",
  summary: "Close one of your commitments: kept, withdrawn, or detected wrongly.",
  allow: ["seat"],
  input: z.strictObject({
    id: z.string().trim().min(1).max(200),
    resolution: z.string().max(1000).optional(),
  }),
  output: z.object({ id: z.string(), resolvedAt: z.string(), status: z.literal("resolved") }),
  run(ctx, { id, resolution }) {
    const seatId = requireSeat(ctx.caller).id;
    return ctx.store.write(async (tx) => {
      const commitment = await tx.commitment.findFirst({ where: { id, seatId } });
      if (!commitment) {
        throw new WatchbillError(
          "not_found",
          `You have no commitment "${id}". list_commitments gives the ids.`,
        );
      }
      const resolvedAt = commitment.resolvedAt ?? ctx.now();
      if (!commitment.resolvedAt) {
        await tx.commitment.update({
          where: { id },
          data: { resolvedAt, resolution: resolution && redactText(resolution) },
        });
        await recordChange(tx, ctx, "mail", seatId);
      }
      return { id, resolvedAt: resolvedAt.toISOString(), status: "resolved" as const };
    });
  },
});
