import type { Project, Reader, Session } from "@/lib/db/types";
import { currentSession } from "@/lib/seats/current-session";
import { getSeatRow, type SeatWithProject } from "@/lib/seats/find";
import { isLive } from "@/lib/seats/presence";

export interface Target {
  seatId: string;
  /** The harness's id. Null for the seat's most recently active session. */
  sessionId: string | null;
}

/** Whose state is being rebuilt. */
export interface Subject {
  seat: SeatWithProject;
  session: Session | null;
  sessionId: string | null;
  /** The session's, since a named seat follows its agent into other repositories. */
  project: Project;
}

export async function findSubject(db: Reader, target: Target, now: Date): Promise<Subject> {
  const seat = await getSeatRow(db, target.seatId);
  const current = await currentSession(db, seat, now, target.sessionId);
  // A session whose transcript has not arrived yet must not be taken for another that is running.
  const mistaken =
    current && target.sessionId && current.externalId !== target.sessionId && isLive(current, now);
  const session = mistaken ? null : current;
  const project = session && (await db.project.findUnique({ where: { id: session.projectId } }));
  return {
    seat,
    session,
    sessionId: session?.externalId ?? target.sessionId,
    project: project ?? seat.project,
  };
}
