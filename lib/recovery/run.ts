import { randomUUID } from "node:crypto";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { toJson } from "@/lib/db/json";
import type { Reader, Recovery, Tx } from "@/lib/db/types";
import { type LiveReader, readLiveNow } from "@/lib/github/live";
import type { Snapshot } from "@/lib/hooks/snapshot-model";
import { unreadFiles } from "@/lib/reading/unread";
import { conclude, type Outcome } from "./conclude";
import { gatherEvidence } from "./gather/gather";
import { findSubject, type Target } from "./gather/subject";
import type { Occasion } from "./views";

const MAX_ASSIGNEES = 200;

export interface Options {
  budget: number;
  /** The row to store it in. Default: a new one. */
  id?: string;
  occasion?: Occasion;
  snapshot?: Snapshot | null;
  readGithub?: LiveReader;
  supplied?: readonly string[];
}

export interface Run extends Outcome, Target {
  id: string;
  occasion: Occasion | null;
  handoverId: string | null;
  formerAssignees: Record<string, string[]>;
}

/** What takes effect when a brief reaches the agent. */
export type Cargo = Pick<Outcome, "delivered" | "endedCommitments" | "assignees">;

/** Runs the checks and stores nothing, so that no transaction waits for GitHub. */
export async function runChecks(ctx: Context, target: Target, options: Options): Promise<Run> {
  const { budget, id = randomUUID(), occasion = null, snapshot = null, readGithub = readLiveNow } = options;
  const subject = await findSubject(ctx.store.read, target, occasion, ctx.now());
  const circumstances = { compacting: occasion === "compaction", supplied: options.supplied ?? [] };
  const notLoaded = await unreadFiles(ctx.store.read, subject.seat, subject.session, circumstances).catch(
    (error: unknown) => {
      log.warn({ err: error, seat: subject.seat.name }, "A recovery could not tell which files were loaded");
      return [];
    },
  );
  const evidence = {
    ...(await gatherEvidence(ctx, subject, readGithub, occasion !== null)),
    snapshot,
    notLoaded,
  };
  return {
    ...conclude(evidence, ctx.now(), budget, id),
    id,
    occasion,
    seatId: subject.seat.id,
    sessionId: subject.sessionId,
    handoverId: evidence.handover?.id ?? null,
    formerAssignees: evidence.formerAssignees,
  };
}

/** The row that a person's queued request shows, unless a hook of another session is delivering it. */
export async function queuedRecoveryId(
  db: Reader,
  { seatId, sessionId }: Target,
): Promise<string | undefined> {
  const action = await db.action.findFirst({
    where: { state: "queued", targetSeatId: seatId, kind: "recover" },
    orderBy: { seq: "desc" },
  });
  if (!action?.recoveryId) return undefined;
  const row = await db.recovery.findFirst({
    where: { id: action.recoveryId, state: "prepared", OR: [{ occasion: null }, { sessionId }] },
    select: { id: true },
  });
  return row?.id;
}

/** Stores a run as the seat's latest recovery, prepared. */
export async function saveRun(tx: Tx, ctx: Context, run: Run): Promise<Recovery> {
  const { id, seatId, sessionId, occasion, confidence, ledger, brief, laneState, handoverId } = run;
  const { delivered, endedCommitments, assignees, awaitsMessageId, awaitsTaskId } = run;
  // A reassignment stays news until a brief has carried it to the agent, and outlasts an outage.
  const known = Object.entries({ ...assignees, ...run.formerAssignees }).slice(0, MAX_ASSIGNEES);
  const data = {
    ...{ seatId, sessionId, occasion, confidence, ledger, brief, laneState },
    ...{ handoverId, awaitsMessageId, awaitsTaskId },
    state: "prepared",
    checks: toJson(run.checks),
    assignees: toJson(Object.fromEntries(known)),
    cargo: toJson({ delivered, endedCommitments, assignees } satisfies Cargo),
    provisional: toJson(run.provisional ? run.account : null),
    at: ctx.now(),
  };
  const recovery = await tx.recovery.upsert({
    where: { id },
    update: data,
    create: { ...data, id, requestedBy: ctx.caller.name },
  });
  await tx.seat.update({ where: { id: seatId }, data: { lastRecoveryId: id } });
  await recordChange(tx, ctx, "recovery", seatId);
  return recovery;
}
