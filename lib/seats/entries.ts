import { abilitiesOf } from "@/lib/actions/abilities";
import { openActionsOf } from "@/lib/actions/open";
import { mayReadTextOf } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import type { Prisma } from "@/lib/db/types";
import { presentClaims } from "@/lib/lanes/present";
import { type LaneStanding, readLaneStanding } from "@/lib/lanes/standing";
import { unreadCounts } from "@/lib/mail/unread";
import { type NeedStanding, readNeedStanding } from "@/lib/needs/standing";
import { confidenceSchema, recoveryStateSchema } from "@/lib/recovery/views";
import { readWakeFacts, type WakeFacts } from "@/lib/wake/facts";
import { presentWake } from "@/lib/wake/present";
import { attentionOf, byAttention } from "./attention";
import { readHookFacts } from "./hook-facts";
import { hooksOf } from "./hook-state";
import { peekLanes, presentLane, type ShownLane, shownLane } from "./lane";
import { type RosterSession, rosterSessions } from "./live-sessions";
import { isLive, presenceOf, seatPresence } from "./presence";
import { seatHealth, shownSession } from "./seat-health";
import type { SeatView } from "./views";

const SEAT_RELATIONS = {
  project: { select: { id: true, name: true, repo: true } },
  lastRecovery: { select: { id: true, confidence: true, state: true, at: true, ledger: true } },
} as const satisfies Prisma.SeatInclude;
type RosterSeat = Prisma.SeatGetPayload<{ include: typeof SEAT_RELATIONS }>;

/** A seat that only holds the archives of sub-agents and summarisers waits for a session of its own. */
export const IS_AGENT: Prisma.SeatWhereInput = {
  NOT: { named: false, latestSessionId: null, sessions: { some: {}, every: { role: { not: "main" } } } },
};
export const ON_ROSTER: Prisma.SeatWhereInput = { ...IS_AGENT, archivedAt: null };

/** An entry with all that its place in the order depends on. */
export type RankedSeat = Omit<SeatView, "lane" | "openActions"> & { lane: ShownLane | null };

function lastLedgerOf(ctx: Context, seat: RosterSeat): SeatView["lastLedger"] {
  if (!seat.lastRecovery) return null;
  const { id, confidence, state, at, ledger } = seat.lastRecovery;
  return {
    id,
    confidence: confidenceSchema.parse(confidence),
    state: recoveryStateSchema.parse(state),
    at: at.toISOString(),
    text: mayReadTextOf(ctx.caller, seat) ? ledger : null,
  };
}

function rankSeat(
  ctx: Context,
  seat: RosterSeat,
  sessions: RosterSession[],
  unread: number,
  hooks: SeatView["hooks"],
  reach: WakeFacts,
  { claims, collisions, quietMail }: LaneStanding,
  standing: NeedStanding,
): RankedSeat {
  const now = ctx.now();
  const session = shownSession(sessions, now);
  const presence = seatPresence(sessions, seat.connectedAt, now);
  const health = seatHealth(session, now);
  const live = sessions.filter((row) => isLive(row, now));
  const connected = seat.connectedAt !== null;
  const contact = { connected, hooks: hooks.state };
  const wake = presentWake(reach, contact, now);
  const heard = [seat.connectedAt ?? [], sessions.map((row) => row.lastActivityAt)].flat().map(Number);
  const inPresence = live.filter((row) => presenceOf(row, now) === presence);
  return {
    id: seat.id,
    name: seat.name,
    harness: seat.harness,
    model: session?.model ?? null,
    host: seat.host,
    project: seat.project,
    presence,
    connected,
    hooks,
    lastActivityAt: heard.length > 0 ? new Date(Math.max(...heard)).toISOString() : null,
    lane: shownLane(session, live, claims),
    claims: presentClaims(claims, now),
    collisions,
    sessionId: session?.id ?? null,
    liveSessions: live.length,
    health,
    attention: attentionOf({
      presence,
      health,
      name: seat.name,
      session: inPresence.sort((a, b) => a.id.localeCompare(b.id))[0],
      assessedAt: session?.lastActivityAt,
      connected,
      ...standing,
      unread: unread - quietMail,
      hooks,
      wake,
      collisions,
    }),
    unread,
    wake,
    benched: seat.benchedAt !== null,
    abilities: abilitiesOf(reach, session?.id ?? null, wake, contact),
    lastLedger: lastLedgerOf(ctx, seat),
  };
}

/** Every seat, or the one named, in roster order. The number of queries does not depend on the seats. */
export async function rankSeats(ctx: Context, seatId?: string): Promise<RankedSeat[]> {
  const db = ctx.store.read;
  const seats = await db.seat.findMany({
    where: seatId ? { id: seatId } : ON_ROSTER,
    include: SEAT_RELATIONS,
  });
  const ids = seats.map((seat) => seat.id);
  const [sessions, unread, hookFacts, reaches, lanesOf, needStandingOf] = await Promise.all([
    rosterSessions(db, ctx.now(), seatId),
    unreadCounts(db, ids),
    readHookFacts(db, ctx.now()),
    readWakeFacts(db, ctx, seats),
    readLaneStanding(db, seatId),
    readNeedStanding(ctx, seatId),
  ]);
  return reaches
    .map((reach) => {
      const { seat } = reach;
      const own = sessions.get(seat.id) ?? [];
      return rankSeat(
        ctx,
        seat,
        own,
        unread.get(seat.id) ?? 0,
        hooksOf(seat, own, hookFacts, ctx.now()),
        reach,
        lanesOf(seat.id),
        needStandingOf(seat.id),
      );
    })
    .sort(byAttention);
}

/** Adds what only the seats on the page need. */
export async function completeEntries(ctx: Context, seats: readonly RankedSeat[]): Promise<SeatView[]> {
  const ids = seats.map((seat) => seat.id);
  const lanes = seats.flatMap((seat) => seat.lane?.lane ?? []);
  const [live, actions] = await Promise.all([peekLanes(ctx, lanes), openActionsOf(ctx.store.read, ids)]);
  return seats.map(({ lane, ...seat }) => ({
    ...seat,
    lane: lane && presentLane(lane, live),
    openActions: actions.get(seat.id) ?? [],
  }));
}
