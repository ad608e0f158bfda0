import type { SeatCaller } from "@/lib/auth/caller";
import type { Context } from "@/lib/core/context";
import type { Project, Reader, Session } from "@/lib/db/types";
import { currentSession } from "@/lib/seats/current-session";
import { getSeatRow } from "@/lib/seats/find";
import { isLive } from "@/lib/seats/presence";

export interface Whereabouts {
  project: Project;
  /** The session that is calling, else the seat's most recently active one if that is live. */
  session: Session | null;
}

export async function seatWhereabouts(db: Reader, caller: SeatCaller, now: Date): Promise<Whereabouts> {
  const seat = await getSeatRow(db, caller.id);
  const session = await currentSession(db, seat, now, caller.sessionId);
  if (!session || (session.externalId !== caller.sessionId && !isLive(session, now))) {
    return { project: seat.project, session: null };
  }
  // A named seat follows its agent into other repositories.
  const elsewhere =
    session.projectId === seat.projectId
      ? null
      : await db.project.findUnique({ where: { id: session.projectId } });
  return { project: elsewhere ?? seat.project, session };
}

/** Where the calling seat is working. Null for any other caller. */
export async function whereabouts(db: Reader, ctx: Context): Promise<Whereabouts | null> {
  return ctx.caller.kind === "seat" ? seatWhereabouts(db, ctx.caller, ctx.now()) : null;
}
