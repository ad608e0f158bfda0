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

/** Where the calling seat is working. Null for any other caller. */
export async function whereabouts(db: Reader, ctx: Context): Promise<Whereabouts | null> {
  const { caller } = ctx;
  if (caller.kind !== "seat") return null;
  const seat = await getSeatRow(db, caller.id);
  const session = await currentSession(db, seat, ctx.now(), caller.sessionId);
  if (!session || (session.externalId !== caller.sessionId && !isLive(session, ctx.now()))) {
    return { project: seat.project, session: null };
  }
  // A named seat follows its agent into other repositories.
  const elsewhere =
    session.projectId === seat.projectId
      ? null
      : await db.project.findUnique({ where: { id: session.projectId } });
  return { project: elsewhere ?? seat.project, session };
}

/** The caller, bound to the session that its client named if that session is its own. */
export async function inSession(ctx: Context, externalId: string): Promise<Context> {
  const { caller } = ctx;
  if (caller.kind !== "seat") return ctx;
  const own = await ctx.store.read.session.count({ where: { seatId: caller.id, externalId } });
  return own > 0 ? { ...ctx, caller: { ...caller, sessionId: externalId } } : ctx;
}
