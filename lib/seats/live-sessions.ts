import type { Prisma, Reader, Session } from "@/lib/db/types";
import { liveSince } from "./presence";
import type { SeatFilter } from "./which";

/** All that the roster shows of a session. The tracker, which is large, stays in the store. */
const ROSTER_FIELDS = {
  id: true,
  harness: true,
  externalId: true,
  seatId: true,
  model: true,
  branch: true,
  checkoutDir: true,
  laneRepo: true,
  laneNumber: true,
  laneBranch: true,
  laneSince: true,
  projectId: true,
  lastActivityAt: true,
  activity: true,
  health: true,
  sparkline: true,
} as const satisfies Prisma.SessionSelect;
export type RosterSession = Pick<Session, keyof typeof ROSTER_FIELDS>;

type Heard = Pick<Session, "harness" | "externalId" | "lastActivityAt">;

/** A parent is silent while its sub-agent works, and is not stuck. The result corrects its last activity. */
export async function subagentActivity(
  db: Reader,
  now: Date,
): Promise<<Row extends Heard>(session: Row) => Row> {
  // Not grouped by the database: SQLite would then read every session, to have them in the groups' order.
  const subagents = await db.session.findMany({
    where: { role: "subagent", lastActivityAt: { gt: liveSince(now) } },
    select: { harness: true, parentExternalId: true, lastActivityAt: true },
    orderBy: { lastActivityAt: "asc" },
  });
  const heard = new Map(
    subagents.map((row) => [`${row.harness}:${row.parentExternalId}`, row.lastActivityAt]),
  );
  return (session) => {
    const lastActivityAt = heard.get(`${session.harness}:${session.externalId}`);
    return lastActivityAt && lastActivityAt > session.lastActivityAt
      ? { ...session, lastActivityAt }
      : session;
  };
}

/** For each seat, its live main sessions and its latest: all that its presence and level depend on. */
export async function rosterSessions(
  db: Reader,
  now: Date,
  seatId?: SeatFilter,
): Promise<Map<string, RosterSession[]>> {
  const [live, seats, withSubagents] = await Promise.all([
    db.session.findMany({
      where: { seatId, role: "main", activity: { not: "ended" }, lastActivityAt: { gt: liveSince(now) } },
      select: ROSTER_FIELDS,
    }),
    db.seat.findMany({ where: { id: seatId }, select: { latestSession: { select: ROSTER_FIELDS } } }),
    subagentActivity(db, now),
  ]);
  const all = [...live, ...seats.flatMap((seat) => seat.latestSession ?? [])];
  const bySeat = new Map<string, RosterSession[]>();
  for (const session of new Map(all.map((row) => [row.id, row])).values()) {
    bySeat.set(session.seatId, [...(bySeat.get(session.seatId) ?? []), withSubagents(session)]);
  }
  return bySeat;
}
