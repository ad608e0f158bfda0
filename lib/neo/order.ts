import { sqlOf } from "@/lib/db/sql";
import type { Tx } from "@/lib/db/types";

const FIRST_SECOND = Date.UTC(2020, 0) / 1000;
const LOWEST = -(2 ** 31) + 1;
/** Leaves room for a burst in the last second that fits. */
const HIGHEST = -1_000_000;

/**
 * Mail is ordered by `seq`, and sessions are told of what is past the last one that they saw. So only a message
 * sent after all that is here joins the end, and gets undefined. Any other gets a negative `seq` that follows from
 * its time, whichever backup is read first. Ask oldest first.
 */
export async function createOrder(tx: Tx): Promise<(sentAt: Date) => Promise<number | undefined>> {
  const newest = await tx.message.findFirst({
    where: { seq: { gt: 0 } },
    select: { sentAt: true },
    orderBy: { seq: "desc" },
  });
  const isTaken = async (seq: number): Promise<boolean> =>
    (await sqlOf(tx).all(`SELECT 1 AS one FROM "Message" WHERE "seq" = ?`, [seq])).length > 0;
  let last = LOWEST;
  return async (sentAt) => {
    if (newest && sentAt >= newest.sentAt) return undefined;
    const slot = LOWEST + Math.floor(sentAt.getTime() / 1000) - FIRST_SECOND;
    last = Math.max(last + 1, Math.min(slot, HIGHEST));
    while (await isTaken(last)) last++;
    return last;
  };
}
