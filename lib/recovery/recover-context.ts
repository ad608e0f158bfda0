import { z } from "zod";
import { requireSeat } from "@/lib/auth/permissions";
import { defineOperation } from "@/lib/core/operation";
import { storable } from "@/lib/core/text";
import { DEFAULT_BUDGET, MAX_BUDGET } from "./brief/compose";
import { markRecoveryDelivered } from "./deliver";
import { queuedRecoveryId, runChecks, saveRun } from "./run";
import { checkViewSchema, confidenceSchema } from "./views";

export const recoverContext = defineOperation({
  name: "recovery.run",
  summary: "After a compaction or at the start of a session: rebuild your state from the record and GitHub.",
  allow: ["seat"],
  input: z.strictObject({
    sessionId: z.string().min(1).max(200).optional().describe("Default: your latest session."),
    budget: z
      .number()
      .int()
      .min(DEFAULT_BUDGET)
      .max(MAX_BUDGET)
      .default(DEFAULT_BUDGET)
      .describe("Bytes for the brief."),
  }),
  output: z.object({
    id: z.string(),
    confidence: confidenceSchema,
    ledger: z.string(),
    brief: z.string(),
    // Their findings are in the brief already, and would cost the agent context twice.
    checks: z.array(checkViewSchema.pick({ key: true, status: true, remedy: true })),
  }),
  async run(ctx, { sessionId, budget }) {
    const seat = requireSeat(ctx.caller);
    const target = { seatId: seat.id, sessionId: sessionId ? storable(sessionId) : seat.sessionId };
    const run = await runChecks(ctx, target, { budget, id: await queuedRecoveryId(ctx.store.read, target) });
    const { id } = run;
    await ctx.store.write(async (tx) => {
      await saveRun(tx, ctx, run);
      await markRecoveryDelivered(tx, ctx, id);
    });
    const checks = run.checks.map(({ key, status, remedy }) => ({ key, status, remedy }));
    return { id, confidence: run.confidence, ledger: run.ledger, brief: run.brief, checks };
  },
});
