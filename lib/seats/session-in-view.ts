import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import type { Session } from "@/lib/db/types";
import { rosterSessions } from "./live-sessions";
import { shownSession } from "./seat-health";

/** The session that a request about a seat means: the one it names, by either id, else the one on the roster. */
export async function sessionInView(
  ctx: Context,
  seat: { id: string; name: string },
  sessionId: string | undefined,
): Promise<Session | null> {
  const db = ctx.store.read;
  if (sessionId === undefined) {
    const shown = shownSession((await rosterSessions(db, ctx.now(), seat.id)).get(seat.id) ?? [], ctx.now());
    return shown && db.session.findUnique({ where: { id: shown.id } });
  }
  const named = await db.session.findFirst({
    where: { seatId: seat.id, OR: [{ id: sessionId }, { externalId: sessionId }] },
  });
  if (named) return named;
  throw new WatchbillError("not_found", `${seat.name} has no session "${clip(sessionId, 80)}".`);
}
