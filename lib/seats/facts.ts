import { openActionsOf } from "@/lib/actions/open";
import type { ActionView } from "@/lib/actions/views";
import type { Runtime } from "@/lib/core/context";
import type { Prisma } from "@/lib/db/types";
import { type LaneStanding, readLaneStanding } from "@/lib/lanes/standing";
import { silentMachines } from "@/lib/machines/silence";
import { unreadCounts } from "@/lib/mail/unread";
import { type NeedStanding, readNeedStanding } from "@/lib/needs/standing";
import { readWakeFacts, readWakeSessions, type SessionFacts, type WakeFacts } from "@/lib/wake/facts";
import { readHookFacts } from "./hook-facts";
import type { HookFacts } from "./hook-state";
import { type RosterSession, rosterSessions } from "./live-sessions";
import type { SeatFilter } from "./which";

const SEAT_RELATIONS = {
  project: { select: { id: true, name: true, repo: true } },
  lastRecovery: { select: { id: true, confidence: true, state: true, at: true, ledger: true } },
} as const satisfies Prisma.SeatInclude;

/** All that is read from the store for one seat's entry, but for GitHub's word on its lane. */
export interface SeatFacts {
  seat: Prisma.SeatGetPayload<{ include: typeof SEAT_RELATIONS }>;
  sessions: RosterSession[];
  unread: number;
  reach: WakeFacts;
  lanes: LaneStanding;
  standing: NeedStanding;
  openActions: ActionView[];
  /** When its machine was last heard, if that has fallen silent. */
  silentAt: Date | undefined;
}

/** Of the seats that match `where`, among those of `only`. The number of queries does not depend on the seats. */
export async function readSeatFacts(
  runtime: Runtime,
  where: Prisma.SeatWhereInput,
  only?: SeatFilter,
): Promise<{ seats: SeatFacts[]; hooks: HookFacts }> {
  const db = runtime.store.read;
  const rows = await db.seat.findMany({ where: { ...where, id: only }, include: SEAT_RELATIONS });
  const ids = rows.map((seat) => seat.id);
  const [sessions, unread, hooks, reaches, lanesOf, needStandingOf, actions, silent] = await Promise.all([
    rosterSessions(db, runtime.now(), only),
    unreadCounts(db, ids),
    readHookFacts(db, runtime.now()),
    readWakeFacts(db, runtime, rows),
    readLaneStanding(db, only),
    readNeedStanding(runtime, only),
    openActionsOf(db, ids),
    silentMachines(runtime),
  ]);
  const seats = reaches.map((reach): SeatFacts => {
    const { seat } = reach;
    return {
      seat,
      sessions: sessions.get(seat.id) ?? [],
      unread: unread.get(seat.id) ?? 0,
      reach,
      lanes: lanesOf(seat.id),
      standing: needStandingOf(seat.id),
      openActions: actions.get(seat.id) ?? [],
      silentAt: silent.get(seat.host),
    };
  });
  return { seats, hooks };
}

/** What is read of a seat's hooks and mail depends on which of its sessions are live, and on what reaches them. */
function reachOf(sessions: readonly SessionFacts[]): string {
  return sessions
    .map(({ id, live, routes }) => `${id} ${live} ${routes}`)
    .sort()
    .join();
}

/**
 * For seats whose sessions have only gained records: their facts with the sessions read again, at a quarter of the cost.
 * A seat is left out if that may have changed its other facts.
 */
export async function rereadSessions(runtime: Runtime, known: readonly SeatFacts[]): Promise<SeatFacts[]> {
  if (known.length === 0) return [];
  const db = runtime.store.read;
  const seats = known.map(({ seat }) => seat);
  const [shown, reached] = await Promise.all([
    rosterSessions(db, runtime.now(), { in: seats.map(({ id }) => id) }),
    readWakeSessions(db, runtime, seats),
  ]);
  return known.flatMap((facts) => {
    const { seat, reach, standing } = facts;
    const sessions = reached.get(seat.id) ?? [];
    // A person's prompt answers a recovery's question.
    if (standing.recovery?.asks || reachOf(sessions) !== reachOf(reach.sessions)) return [];
    return { ...facts, sessions: shown.get(seat.id) ?? [], reach: { ...reach, sessions } };
  });
}
