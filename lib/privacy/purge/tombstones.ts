import type { Reader } from "@/lib/db/types";
import type { Opening } from "@/lib/ingest/batch";

type Named = Pick<Opening, "harness" | "sessionId"> & Partial<Pick<Opening, "role" | "parentSessionId">>;

/** A sub-agent goes with its parent. A session that only expired may return if it was active after that. */
export async function wasPurged(db: Reader, session: Named, activeAt: Date): Promise<boolean> {
  const { harness, sessionId, role, parentSessionId } = session;
  const ids = role !== "main" && parentSessionId ? [sessionId, parentSessionId] : [sessionId];
  const stones = await db.purgedSession.findMany({ where: { harness, externalId: { in: ids } } });
  return stones.some(({ expired, at }) => !expired || activeAt < at);
}
