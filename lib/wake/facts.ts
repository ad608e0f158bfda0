import { OPEN_STATES } from "@/lib/actions/open";
import type { Runtime } from "@/lib/core/context";
import type { Action, Prisma, Reader, Seat, SeatWake } from "@/lib/db/types";
import { isTelling } from "@/lib/hooks/receipt-wait";
import { collectingHosts } from "@/lib/machines/silence";
import { UNREAD } from "@/lib/mail/unread";
import { isLive, liveSince, type SessionActivity } from "@/lib/seats/presence";
import { assessmentOf } from "@/lib/seats/seat-health";
import { rememberedSince, routesTo } from "./reach";
import type { Route } from "./routes";
import { readWakeSettings, type WakeSettings } from "./settings";

const BUDGET_WINDOW_MS = 60 * 60_000;
export const UNDER_WAY = ["taken", "sent"];

export interface SessionFacts extends SessionActivity {
  id: string;
  externalId: string;
  routes: Route[];
  /** It would have more routes if a collector ran on its machine. */
  lacksCourier: boolean;
  live: boolean;
  red: boolean;
  /** A hook is still passing something on to it. */
  beingTold: boolean;
}

export interface DueMail {
  seq: number;
  wakeAt: Date;
  hops: number;
  fromPerson: boolean;
  /** The harness's id for the session whose message it answers. */
  answers: string | null;
}

export interface TeamFacts extends WakeSettings {
  used: number;
}

export interface WakeFacts {
  seat: Pick<Seat, "id" | "name" | "harness" | "benchedAt">;
  config: SeatWake | null;
  /** Those that are live or can be reached, the most recently active first. */
  sessions: SessionFacts[];
  /** Unread and not woken for, oldest first. Empty for a seat that nothing reaches. */
  mail: DueMail[];
  /** The first unread message of any sort, where a compaction is waiting. */
  firstUnread: number | null;
  /** Those that it has to collect, oldest first. */
  actions: Action[];
  underWay: boolean;
  used: number;
  team: TeamFacts;
}

/** Mail that has waited longer wakes nobody: its reader is told of it when it next starts. */
export function dueMailWhere(now: Date): Prisma.DeliveryWhereInput {
  return { ...UNREAD, wakeAt: { gt: liveSince(now) } };
}

export function countedWhere(now: Date): Prisma.DispatchWhereInput {
  return {
    counted: true,
    state: { not: "failed" },
    takenAt: { gt: new Date(now.getTime() - BUDGET_WINDOW_MS) },
  };
}

type FactSeat = WakeFacts["seat"] & Pick<Seat, "host">;
type Ids = { in: string[] } | undefined;

/** Past this, reading everyone's is cheaper than naming them, and safe from SQLite's limit on parameters. */
const MAX_NAMED = 200;

function among(ids: string[]): Ids {
  return ids.length <= MAX_NAMED ? { in: ids } : undefined;
}

export async function readWakeSessions(
  db: Reader,
  runtime: Runtime,
  seats: readonly FactSeat[],
): Promise<Map<string, SessionFacts[]>> {
  const now = runtime.now();
  const rows = await db.session.findMany({
    where: {
      seatId: among(seats.map(({ id }) => id)),
      role: "main",
      activity: { not: "ended" },
      lastActivityAt: { gt: rememberedSince(now) },
      OR: [
        { lastActivityAt: { gt: liveSince(now) } },
        { hook: { OR: [{ routes: { not: "" } }, { waiterUntil: { gt: now } }] } },
      ],
    },
    select: {
      id: true,
      externalId: true,
      seatId: true,
      activity: true,
      lastActivityAt: true,
      health: true,
      hook: true,
    },
    orderBy: [{ lastActivityAt: "desc" }, { id: "asc" }],
  });
  const hosts = new Map(seats.map(({ id, host }) => [id, host]));
  const hostOf = ({ seatId }: { seatId: string }): string => hosts.get(seatId) ?? runtime.host;
  const collecting = await collectingHosts(db, runtime, rows.filter(({ hook }) => hook?.routes).map(hostOf));
  const bySeat = new Map<string, SessionFacts[]>(seats.map(({ id }) => [id, []]));
  for (const row of rows) {
    const { seatId, health, hook, ...session } = row;
    const hasCourier = collecting.has(hostOf(row));
    const routes = routesTo(row, hasCourier, now);
    const live = isLive(row, now);
    if (routes.length === 0 && !live) continue;
    const red = assessmentOf({ health })?.level === "red";
    const lacksCourier = !hasCourier && Boolean(hook?.routes);
    bySeat
      .get(seatId)
      ?.push({ ...session, routes, lacksCourier, live, red, beingTold: isTelling(hook, now) });
  }
  return bySeat;
}

async function readDueMail(
  db: Reader,
  now: Date,
  seatIds: string[],
): Promise<(DueMail & { seatId: string })[]> {
  const rows = await db.delivery.findMany({
    where: { ...dueMailWhere(now), recipientId: among(seatIds) },
    select: {
      recipientId: true,
      wakeAt: true,
      message: { select: { seq: true, hops: true, senderKind: true, inReplyTo: true } },
    },
    orderBy: { messageSeq: "asc" },
  });
  const answered = [...new Set(rows.flatMap(({ message }) => message.inReplyTo ?? []))].slice(0, MAX_NAMED);
  const parents = await db.message.findMany({
    where: { id: { in: answered } },
    select: { id: true, originSessionId: true },
  });
  const origins = new Map(parents.map(({ id, originSessionId }) => [id, originSessionId]));
  return rows.map(({ recipientId, wakeAt, message }) => ({
    seatId: recipientId,
    seq: message.seq,
    wakeAt: wakeAt ?? now,
    hops: message.hops ?? 0,
    fromPerson: message.senderKind === "person",
    answers: origins.get(message.inReplyTo ?? "") ?? null,
  }));
}

async function readFirstUnread(db: Reader, seatIds: string[]): Promise<Map<string, number | null>> {
  if (seatIds.length === 0) return new Map();
  const groups = await db.delivery.groupBy({
    by: ["recipientId"],
    where: { ...UNREAD, recipientId: among(seatIds) },
    _min: { messageSeq: true },
  });
  return new Map(groups.map(({ recipientId, _min }) => [recipientId, _min.messageSeq]));
}

/** In the order of `seats`. The number of queries does not depend on how many they are. */
export async function readWakeFacts<Row extends FactSeat>(
  db: Reader,
  runtime: Runtime,
  seats: readonly Row[],
): Promise<(WakeFacts & { seat: Row })[]> {
  const now = runtime.now();
  const seatId = among(seats.map(({ id }) => id));
  const sessions = await readWakeSessions(db, runtime, seats);
  const configs = new Map(
    (await db.seatWake.findMany({ where: { seatId } })).map((row) => [row.seatId, row]),
  );
  const reached = seats.flatMap(({ id }) =>
    configs.get(id)?.webhookUrl || sessions.get(id)?.some(({ routes }) => routes.length > 0) ? id : [],
  );
  const mail = reached.length > 0 ? await readDueMail(db, now, reached) : [];
  const actions = await db.action.findMany({
    where: { state: { in: OPEN_STATES }, targetSeatId: seatId },
    orderBy: { seq: "asc" },
  });
  const firstUnread = await readFirstUnread(
    db,
    actions.flatMap(({ kind, targetSeatId }) => (kind === "compact" ? targetSeatId : [])),
  );
  const underWay = await db.dispatch.findMany({
    where: { state: { in: UNDER_WAY } },
    select: { seatId: true },
  });
  const used = await db.dispatch.groupBy({ by: ["seatId"], where: countedWhere(now), _count: true });
  const team = { ...(await readWakeSettings(db)), used: used.reduce((sum, { _count }) => sum + _count, 0) };
  return seats.map((seat) => ({
    seat,
    team,
    config: configs.get(seat.id) ?? null,
    sessions: sessions.get(seat.id) ?? [],
    mail: mail.filter((each) => each.seatId === seat.id),
    firstUnread: firstUnread.get(seat.id) ?? null,
    actions: actions.filter(({ targetSeatId }) => targetSeatId === seat.id),
    underWay: underWay.some((each) => each.seatId === seat.id),
    used: used.find((each) => each.seatId === seat.id)?._count ?? 0,
  }));
}
