import { deleteIndexed } from "@/lib/db/search/sessions";
import { sqlOf } from "@/lib/db/sql";
import type { Tx } from "@/lib/db/types";

/**
 * After a change to an archive chunk, `rebuildSession` indexes its session anew. Triggers drop the entries of a
 * memory or a message that is changed or deleted. In each case, the store's `eraseDeleted` has to follow.
 */
export async function forgetSession(tx: Tx, session: { id: string; externalId: string }): Promise<void> {
  await deleteIndexed(sqlOf(tx), session.id);
  // Its turns, if they are kept, now stand for themselves. The write has them indexed as such.
  const sessionId = session.externalId;
  await tx.memory.updateMany({ where: { sessionId, kind: "turn" }, data: { sessionId } });
}
