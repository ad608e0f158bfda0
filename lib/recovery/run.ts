import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { toJson } from "@/lib/db/json";
import type { Recovery, Tx } from "@/lib/db/types";
import { conclude, type Outcome } from "./conclude";
import { gatherEvidence } from "./gather/gather";
import { findSubject, type Target } from "./gather/subject";

export interface Run extends Outcome, Target {
  formerAssignees: Record<string, string[]>;
}

/** Runs the checks and stores nothing, so that no transaction waits for GitHub. */
export async function runChecks(ctx: Context, target: Target, budget: number): Promise<Run> {
  const subject = await findSubject(ctx.store.read, target, ctx.now());
  const evidence = await gatherEvidence(ctx, subject);
  return {
    ...conclude(evidence, ctx.now(), budget),
    seatId: subject.seat.id,
    sessionId: subject.sessionId,
    formerAssignees: evidence.formerAssignees,
  };
}

/** Stores a run as the seat's latest recovery, in the row `into` if one is given. */
export async function saveRun(
  tx: Tx,
  ctx: Context,
  run: Run,
  state: "prepared" | "delivered",
  into?: string,
): Promise<Recovery> {
  const { seatId, sessionId, confidence, ledger, brief, laneState, awaitsMessageId } = run;
  const told = state === "delivered";
  // A reassignment stays news until a brief has carried it to the agent, and outlasts an outage.
  const assignees = Object.entries(run.assignees).concat(
    Object.entries(run.formerAssignees).filter(([ref]) => !told || !(ref in run.assignees)),
  );
  const data = {
    seatId,
    sessionId,
    state,
    confidence,
    ledger,
    brief,
    laneState,
    awaitsMessageId,
    checks: toJson(run.checks),
    assignees: toJson(Object.fromEntries(assignees.slice(0, 200))),
    at: ctx.now(),
    deliveredAt: told ? ctx.now() : null,
  };
  const recovery = into
    ? await tx.recovery.update({ where: { id: into }, data })
    : await tx.recovery.create({ data: { ...data, requestedBy: ctx.caller.name } });
  await tx.seat.update({ where: { id: seatId }, data: { lastRecoveryId: recovery.id } });
  await recordChange(tx, ctx, "recovery", seatId);
  return recovery;
}
