import { z } from "zod";
import { advanceActions } from "@/lib/actions/progress";
import { requireSeat } from "@/lib/auth/permissions";
import { recordChange } from "@/lib/changes/record";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { storable } from "@/lib/core/text";
import type { Recovery, Tx } from "@/lib/db/types";
import { redactText } from "@/lib/transcripts/redact";
import { confidenceSchema } from "./views";

/** Another seat's recovery is reported exactly as one that does not exist. */
async function getDelivered(tx: Tx, seatId: string, id: string | undefined): Promise<Recovery> {
  const recovery = await tx.recovery.findFirst({
    where: id ? { seatId, id: storable(id) } : { seatId, deliveredAt: { not: null } },
    orderBy: { deliveredAt: "desc" },
  });
  if (!recovery) {
    throw new WatchbillError("not_found", "You have no such recovery. Pass the id that your brief names.");
  }
  if (!recovery.deliveredAt) {
    throw new WatchbillError("conflict", "That brief has not reached you yet. Call recover_context first.");
  }
  return recovery;
}

export const ackRecovery = defineOperation({
  name: "recovery.acknowledge",
  summary: "Confirm that you have read a recovery brief.",
  allow: ["seat"],
  input: z.strictObject({
    id: z.string().min(1).max(100).optional().describe("From the brief. Default: your latest."),
    verdict: confidenceSchema.optional().describe("Your own judgement."),
    note: z.string().max(2000).optional(),
  }),
  output: z.object({ id: z.string(), state: z.literal("acknowledged"), confidence: confidenceSchema }),
  async run(ctx, { id, verdict, note }) {
    const seatId = requireSeat(ctx.caller).id;
    const acknowledged = await ctx.store.write(async (tx) => {
      const recovery = await getDelivered(tx, seatId, id);
      if (recovery.acknowledgedAt) return recovery;
      // An agent that asked twice acknowledges only the later brief, which answers the earlier request too.
      const answered = await tx.action.findMany({
        where: {
          kind: "recover",
          state: "delivered",
          targetSeatId: seatId,
          OR: [{ recoveryId: recovery.id }, { deliveredAt: { lte: recovery.deliveredAt ?? undefined } }],
        },
      });
      for (const action of answered) await advanceActions(tx, ctx, { id: action.id }, "done");
      await recordChange(tx, ctx, "recovery", seatId);
      return tx.recovery.update({
        where: { id: recovery.id },
        data: {
          state: "acknowledged",
          acknowledgedAt: ctx.now(),
          agentVerdict: verdict,
          agentNote: note && redactText(storable(note)),
        },
      });
    });
    const confidence = confidenceSchema.parse(acknowledged.confidence);
    return { id: acknowledged.id, state: "acknowledged" as const, confidence };
  },
});
