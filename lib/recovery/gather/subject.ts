import type { Project, Reader, Session } from "@/lib/db/types";
import { currentSession } from "@/lib/seats/current-session";
import { getSeatRow, type SeatWithProject } from "@/lib/seats/find";
import { isLive, liveSince } from "@/lib/seats/presence";
import type { Occasion } from "../views";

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
  /** It is in the middle of its own work, as against looking for work to take up. */
  continuing: boolean;
  /** The seat's other sessions that are live, by the harness's ids. They are other agents. */
  running: string[];
  /** Those, and the ones that ran beside it and have ended. */
  alongside: string[];
}

const MAX_OTHERS = 200;

export async function findSubject(
  db: Reader,
  target: Target,
  occasion: Occasion | null,
  now: Date,
): Promise<Subject> {
  const seat = await getSeatRow(db, target.seatId);
  const current = await currentSession(db, seat, now, target.sessionId);
  // A session whose transcript has not arrived yet must not be taken for another that is running.
  const mistaken =
    current && target.sessionId && current.externalId !== target.sessionId && isLive(current, now);
  const session = mistaken ? null : current;
  const sessionId = session?.externalId ?? target.sessionId;
  const project = session && (await db.project.findUnique({ where: { id: session.projectId } }));
  const began = session?.startedAt ?? now;
  const recent = await db.session.findMany({
    where: {
      seatId: seat.id,
      lastActivityAt: { gt: new Date(Math.min(began.getTime(), liveSince(now).getTime())) },
    },
    select: { externalId: true, parentExternalId: true, activity: true, lastActivityAt: true },
    orderBy: { lastActivityAt: "desc" },
    take: MAX_OTHERS,
  });
  const others = recent.filter(({ externalId }) => externalId !== sessionId);
  return {
    seat,
    session,
    sessionId,
    project: project ?? seat.project,
    continuing: occasion !== null && occasion !== "start" && occasion !== "request",
    running: others
      .filter((other) => isLive(other, now) && (!sessionId || other.parentExternalId !== sessionId))
      .map(({ externalId }) => externalId),
    alongside: others
      .filter((other) => isLive(other, now) || other.lastActivityAt > began)
      .map(({ externalId }) => externalId),
  };
}
