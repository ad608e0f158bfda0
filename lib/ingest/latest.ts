import { listed } from "@/lib/db/listed";
import { sqlOf } from "@/lib/db/sql";
import type { Tx } from "@/lib/db/types";

const latestWhere = (test: string): string =>
  `(SELECT s."id" FROM "Session" s WHERE s."seatId" = t."id" AND s."role" = 'main' AND ${test} ORDER BY s."lastActivityAt" DESC, s."id" LIMIT 1)`;
/** A session that was opened and closed without a word stands for its seat only when there is no other. */
const LATEST = `COALESCE(${latestWhere(`(SELECT "records" FROM "Archive" WHERE "sessionId" = s."id") > 0`)}, ${latestWhere("TRUE")})`;

interface Election {
  id: string;
  latestSessionId: string | null;
  archivedAt: Date | null;
  elected: string | null;
}

/** An agent that works again must not do so out of sight. */
async function isBack(tx: Tx, { archivedAt, elected }: Election): Promise<boolean> {
  if (!archivedAt || !elected) return false;
  return (await tx.session.count({ where: { id: elected, lastActivityAt: { gt: archivedAt } } })) > 0;
}

/** Notes each seat's latest session. Returns the seats that this has changed. */
export async function electLatest(tx: Tx, ...seatIds: string[]): Promise<string[]> {
  if (seatIds.length === 0) return [];
  const sql = sqlOf(tx);
  const seats = listed(
    sql,
    [...new Set(seatIds)].map((id) => ({ id })),
  );
  const elections = await sql.models<Election>(
    `SELECT t."id", t."latestSessionId", t."archivedAt", ${LATEST} AS elected FROM ${seats.table} l CROSS JOIN "Seat" t WHERE t."id" = l."id"`,
    [seats.value],
  );
  const changed: string[] = [];
  for (const election of elections) {
    const { id, elected, latestSessionId } = election;
    const back = await isBack(tx, election);
    if (!back && elected === latestSessionId) continue;
    await tx.seat.updateMany({
      where: { id },
      data: { latestSessionId: elected, archivedAt: back ? null : undefined },
    });
    changed.push(id);
  }
  return changed;
}
