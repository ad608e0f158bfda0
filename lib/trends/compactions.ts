import type { Reader } from "@/lib/db/types";
import { type Compacted, HOOK_LEAD_MS, type Outcome, withOutcomes } from "./outcomes";
import { mainSessionsIn, type Scope } from "./scope";
import { withoutCopies } from "./twins";

/** An agent that was idle gets its brief with its next prompt, which can be after the period's end. */
const LOOK_AHEAD_MS = 24 * 60 * 60_000;

export interface CountedCompaction extends Compacted {
  id: number;
  trigger: string;
  tokensBefore: number | null;
  /** Its place in the archive. */
  archiveId: string;
  item: number | null;
  outcome: Outcome;
}

/** The scope's compactions, oldest first, each once, with what came of it. */
export async function compactionsIn(db: Reader, scope: Scope): Promise<CountedCompaction[]> {
  const lt = new Date(scope.until.getTime() + LOOK_AHEAD_MS);
  const rows = await db.compaction.findMany({
    where: { at: { gte: scope.since, lt }, session: mainSessionsIn(scope) },
    select: {
      id: true,
      at: true,
      trigger: true,
      tokensBefore: true,
      item: true,
      session: { select: { id: true, externalId: true, seatId: true } },
    },
    orderBy: [{ at: "asc" }, { id: "asc" }],
  });
  const briefs = await db.recovery.findMany({
    where: {
      at: { gte: new Date(scope.since.getTime() - HOOK_LEAD_MS), lt },
      state: { in: ["delivered", "acknowledged"] },
    },
    select: { at: true, seatId: true, sessionId: true, occasion: true, confidence: true },
    orderBy: { at: "asc" },
  });
  const compactions = (await withoutCopies(db, "Compaction", rows)).map(({ session, ...row }) => ({
    ...row,
    archiveId: session.id,
    sessionId: session.externalId,
    seatId: session.seatId,
  }));
  return withOutcomes(compactions, briefs).filter(({ at }) => at < scope.until);
}
