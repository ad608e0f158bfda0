import { groupBy } from "@/lib/core/group";
import type { Prisma, Reader } from "@/lib/db/types";
import { parseRef } from "@/lib/github/refs";
import { type Claim, currentClaims } from "@/lib/lanes/claims";
import { isHeld, laneInForce } from "@/lib/lanes/in-force";
import { type PlacedLane, placed } from "@/lib/lanes/names";
import { type RosterSession, rosterSessions } from "@/lib/seats/live-sessions";
import { isLive, seatPresence } from "@/lib/seats/presence";
import { type Handed, handedIssues } from "./tasks";
import type { WorkLane } from "./views";

const SEAT_FIELDS = {
  id: true,
  name: true,
  createdAt: true,
  connectedAt: true,
  project: { select: { id: true, name: true, repo: true } },
} as const satisfies Prisma.SeatSelect;
type SeatRow = Prisma.SeatGetPayload<{ select: typeof SEAT_FIELDS }>;

/** One seat on one lane. Unlike a collision, this counts a session that has not edited anything yet. */
export interface Stake {
  seat: SeatRow;
  lane: PlacedLane;
  by: WorkLane["seats"][number]["by"];
  since: Date;
  live: boolean;
  claim: Claim | null;
  messageId: string | null;
}

export interface Team {
  seats: SeatRow[];
  stakes: Stake[];
  /** The repositories whose open issues are read, those in use most lately first. */
  repos: string[];
}

const IN_USE_MS = 14 * 24 * 60 * 60_000;
const MAX_REPOS = 100;

function stakesOf(
  seat: SeatRow,
  sessions: readonly RosterSession[],
  claims: readonly Claim[],
  tasks: readonly Handed[],
  now: Date,
): Stake[] {
  const common = {
    seat,
    live: seatPresence(sessions, seat.connectedAt, now) !== "offline",
    claim: null,
    messageId: null,
  };
  const running = sessions.filter((session) => isLive(session, now));
  const shown = running.flatMap((session): Stake[] => {
    const others = running.filter((other) => other !== session).map(({ externalId }) => externalId);
    const lane = laneInForce(session, claims, others)?.lane;
    return lane
      ? [{ ...common, lane, by: "session", since: session.laneSince ?? session.lastActivityAt }]
      : [];
  });
  const handed = tasks.flatMap(({ ref, messageId, at }): Stake[] => {
    const { repo, number } = parseRef(ref, null) ?? {};
    if (!repo || !number) return [];
    const lane = { projectId: seat.project.id, laneRepo: repo, laneNumber: number, laneBranch: null };
    return [{ ...common, lane, by: "task", since: at, messageId }];
  });
  const held = claims
    .filter(isHeld)
    .map((claim): Stake => ({ ...common, lane: placed(claim), by: "claim", since: claim.claimedAt, claim }));
  return [...held, ...shown, ...handed];
}

export async function readTeam(db: Reader, now: Date): Promise<Team> {
  const [seats, sessions, claims, handed] = await Promise.all([
    db.seat.findMany({ where: { archivedAt: null }, select: SEAT_FIELDS }),
    rosterSessions(db, now),
    currentClaims(db),
    handedIssues(db, now),
  ]);
  const claimsBySeat = groupBy(claims, ({ seatId }) => seatId);
  const tasksBySeat = groupBy(handed, ({ seatId }) => seatId);
  const stakes = seats.flatMap((seat) =>
    stakesOf(
      seat,
      sessions.get(seat.id) ?? [],
      claimsBySeat.get(seat.id) ?? [],
      tasksBySeat.get(seat.id) ?? [],
      now,
    ),
  );

  const lastHeard = ({ id, connectedAt, createdAt }: SeatRow): number => {
    const times = [
      connectedAt,
      ...(sessions.get(id) ?? []).map(({ lastActivityAt }) => lastActivityAt),
    ].flatMap((at) => at?.getTime() ?? []);
    return times.length > 0 ? Math.max(...times) : createdAt.getTime();
  };
  const inUse = seats
    .filter((seat) => now.getTime() - lastHeard(seat) < IN_USE_MS)
    .sort((a, b) => lastHeard(b) - lastHeard(a));
  const repos = new Set(
    [...inUse.map(({ project }) => project.repo), ...stakes.map(({ lane }) => lane.laneRepo)].flatMap(
      (repo) => repo ?? [],
    ),
  );
  return { seats, stakes, repos: [...repos].slice(0, MAX_REPOS) };
}
