import { z } from "zod";
import { queuedFor } from "@/lib/actions/open";
import { advanceActions } from "@/lib/actions/progress";
import { requireSeat } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { storable } from "@/lib/core/text";
import type { Recovery, Tx } from "@/lib/db/types";
import { markDelivered } from "@/lib/mail/read-state";
import { DEFAULT_BUDGET, MAX_BUDGET } from "./brief/compose";
import { noteHandoverOpened } from "./handover-opened";
import { type Run, runChecks, saveRun } from "./run";
import { checkViewSchema, confidenceSchema } from "./views";

async function deliver(tx: Tx, ctx: Context, run: Run): Promise<Recovery> {
  const queued = (await queuedFor(tx, run.seatId)).filter(({ kind }) => kind === "recover");
  const recovery = await saveRun(tx, ctx, run, "delivered", queued.at(-1)?.recoveryId ?? undefined);
  for (const { id } of queued) await advanceActions(tx, ctx, { id }, "delivered");
  await markDelivered(tx, ctx, run.seatId, run.delivered);
  // A larger budget can deliver the handover that an earlier brief had no room for.
  const handover = await tx.message.findFirst({ where: { seq: { in: run.delivered }, handover: true } });
  if (handover) await noteHandoverOpened(tx, ctx, handover.id);
  for (const { id, endsWith } of run.endedCommitments) {
    await tx.commitment.updateMany({
      where: { id, resolvedAt: null },
      data: { resolvedAt: ctx.now(), resolution: `Ended with ${endsWith}.` },
    });
  }
  return recovery;
}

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
    const run = await runChecks(ctx, target, budget);
    // One instant for the recovery and its actions, by which the acknowledgement finds them.
    const now = ctx.now();
    const { id } = await ctx.store.write((tx) => deliver(tx, { ...ctx, now: () => now }, run));
    const checks = run.checks.map(({ key, status, remedy }) => ({ key, status, remedy }));
    return { id, confidence: run.confidence, ledger: run.ledger, brief: run.brief, checks };
  },
});
