import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Prisma, Reader, Tx } from "@/lib/db/types";
import { electLatest } from "@/lib/ingest/latest";
import { forgetSession as forgetIndex } from "@/lib/search/forget";
import { forgetSession as forgetSummary } from "@/lib/summaries/forget";
import { forgetTrends } from "@/lib/trends/record";
import type { Doomed } from "./family";
import { add, type Tally } from "./report";

const ownedBy = ({ seatId, externalId }: Doomed): { seatId: string; sessionId: string } => ({
  seatId,
  sessionId: externalId,
});

/** A session that was moved has left its recoveries, claims and written checkpoints with its former seats. */
const leftBy = ({
  seatId,
  harness,
  externalId,
}: Doomed): { sessionId: string; seat: Prisma.SeatWhereInput } => ({
  sessionId: externalId,
  seat: { OR: [{ id: seatId }, { harness }] },
});

export async function countRows(db: Reader, session: Doomed, affected: Tally, kept: Tally): Promise<void> {
  const where = leftBy(session);
  add(affected, session.role === "main" ? "sessions" : "sub-agents", 1);
  const archive = await db.archive.findUnique({
    where: { sessionId: session.id },
    select: { records: true },
  });
  add(affected, "records", archive?.records ?? 0);
  if (session.role !== "main") return;
  add(affected, "turn memories", await db.memory.count({ where: { ...ownedBy(session), kind: "turn" } }));
  add(affected, "summaries", await db.summary.count({ where }));
  add(affected, "checkpoints", await db.checkpoint.count({ where }));
  add(affected, "recoveries", await db.recovery.count({ where }));
  add(affected, "GitHub drafts", await db.githubPost.count({ where: { checkpoint: where } }));
  add(kept, "notes", await db.memory.count({ where: { ...where, kind: "note" } }));
  add(
    kept,
    "messages",
    await db.message.count({ where: { senderId: session.seatId, originSessionId: session.externalId } }),
  );
}

/** A delegation stays, as another seat's history too. Any other action is nothing without what it points to. */
async function deleteActions(
  tx: Tx,
  where: { recoveryId: string } | { checkpointId: string } | { sessionId: string },
): Promise<void> {
  const own = { ...where, kind: { not: "delegate" } };
  await tx.actionKey.deleteMany({ where: { action: own } });
  await tx.action.deleteMany({ where: own });
  if ("recoveryId" in where) await tx.action.updateMany({ where, data: { recoveryId: null } });
  if ("checkpointId" in where) await tx.action.updateMany({ where, data: { checkpointId: null } });
}

export async function deleteRecovery(tx: Tx, id: string): Promise<void> {
  await deleteActions(tx, { recoveryId: id });
  await tx.seat.updateMany({ where: { lastRecoveryId: id }, data: { lastRecoveryId: null } });
  await tx.sessionHook.updateMany({ where: { freshBriefId: id }, data: { freshBriefId: null } });
  await tx.recovery.deleteMany({ where: { id } });
}

async function deleteDerived(tx: Tx, session: Doomed): Promise<void> {
  const where = leftBy(session);
  await tx.memory.deleteMany({ where: { ...ownedBy(session), kind: "turn" } });
  await forgetSummary(tx, session);
  await forgetIndex(tx, session);
  for (const { id } of await tx.recovery.findMany({ where, select: { id: true } }))
    await deleteRecovery(tx, id);
  for (const { id } of await tx.checkpoint.findMany({ where, select: { id: true } })) {
    await deleteActions(tx, { checkpointId: id });
    await tx.githubPost.deleteMany({ where: { checkpointId: id } });
  }
  await tx.checkpoint.deleteMany({ where });
  await tx.laneClaim.deleteMany({ where });
  await deleteActions(tx, { sessionId: session.externalId });
}

/** Deletes one session, and leaves its tombstone. */
export async function deleteRows(tx: Tx, ctx: Runtime, session: Doomed, expired: boolean): Promise<void> {
  const { id: sessionId, harness, externalId, seatId, lastActivityAt } = session;
  await tx.purgedSession.deleteMany({ where: { harness, externalId } });
  await tx.purgedSession.create({
    data: { harness, externalId, sessionId, expired, lastActivityAt, at: ctx.now() },
  });
  await deleteDerived(tx, session);

  const own = { where: { sessionId } };
  await tx.archiveChunk.deleteMany(own);
  await tx.archive.deleteMany(own);
  await tx.source.deleteMany(own);
  await tx.sessionHook.deleteMany(own);
  await tx.healthSample.deleteMany(own);
  await tx.compaction.deleteMany(own);
  await forgetTrends(tx, sessionId);
  await tx.conversation.deleteMany(own);
  await tx.policyMark.deleteMany(own);
  await tx.sharedFile.deleteMany(own);
  await tx.dispatch.deleteMany(own);
  await tx.seat.updateMany({ where: { latestSessionId: sessionId }, data: { latestSessionId: null } });
  await tx.session.deleteMany({ where: { id: sessionId } });
  await electLatest(tx, seatId);
  for (const topic of ["seat", "transcript", "memory", "recovery", "action", "post"] as const) {
    await recordChange(tx, ctx, topic, seatId);
  }
}
