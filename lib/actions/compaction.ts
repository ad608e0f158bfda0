import type { Action, Reader, Tx } from "@/lib/db/types";
import { OPEN_STATES } from "./open";

/** The harness has called its hook, and so is given the time that a summary takes. */
export async function noteCompactionBegun(
  tx: Tx,
  session: { seatId: string; externalId: string },
): Promise<void> {
  await tx.action.updateMany({
    where: {
      state: { in: OPEN_STATES },
      targetSeatId: session.seatId,
      kind: "compact",
      sessionId: session.externalId,
      stage: "sending",
    },
    data: { stage: "begun" },
  });
}

/** Whether the session's transcript has gained a boundary since its harness was told to compact. */
export async function boundaryObserved(
  db: Reader,
  { seatId, sessionId, compactionsBefore }: Action,
): Promise<boolean> {
  if (compactionsBefore === null || sessionId === null) return false;
  return (
    (await db.compaction.count({ where: { session: { seatId, externalId: sessionId } } })) > compactionsBefore
  );
}

/** For one that is still waiting: the session has compacted since it was asked for, and once is enough. */
export async function isOvertaken(db: Reader, { seatId, sessionId, createdAt }: Action): Promise<boolean> {
  const session = { seatId, externalId: sessionId ?? "" };
  return (await db.compaction.count({ where: { session, at: { gt: createdAt } } })) > 0;
}
