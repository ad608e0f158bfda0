import { rewriteIndexes } from "@/lib/db/search/queue";
import { deleteIndexed } from "@/lib/db/search/sessions";
import { sqlOf } from "@/lib/db/sql";
import type { Tx } from "@/lib/db/types";

/**
 * After a change to an archive chunk, `rebuildSession` indexes its session anew. Triggers drop the entries of a
 * memory or a message that is changed or deleted. In each case, `scrubIndex` has to follow.
 */
export async function forgetSession(tx: Tx, session: { id: string; externalId: string }): Promise<void> {
  await deleteIndexed(sqlOf(tx), session.id);
  // Its turns, if they are kept, now stand for themselves. The write has them indexed as such.
  const sessionId = session.externalId;
  await tx.memory.updateMany({ where: { sessionId, kind: "turn" }, data: { sessionId } });
}

/** Removes the words of all that was deleted. It rewrites the whole index, so call it once, at a purge's end. */
export function scrubIndex(tx: Tx): Promise<void> {
  return rewriteIndexes(sqlOf(tx));
}
