import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { LaneClaim, Prisma, Reader, Session, Tx } from "@/lib/db/types";
import { rosterSessions } from "@/lib/seats/live-sessions";
import { isLive } from "@/lib/seats/presence";
import type { SeatFilter } from "@/lib/seats/which";
import { knownLanes } from "./github";
import { isHeld, type LaneInForce, laneInForce, transcriptLane } from "./in-force";
import { isSameLane, labelOf, type PlacedLane, placed } from "./names";

const NAMED = { select: { name: true } } as const;
const WITH_PARTIES = { from: NAMED, to: NAMED } as const;
export type Claim = Prisma.LaneClaimGetPayload<{ include: typeof WITH_PARTIES }>;

/** Those that are held, and those given up that still overrule a transcript. Newest first. */
export function currentClaims(db: Reader, seatId?: SeatFilter): Promise<Claim[]> {
  return db.laneClaim.findMany({
    where: { current: true, seatId },
    include: WITH_PARTIES,
    orderBy: { seq: "desc" },
  });
}

/** The lane that one session is on, claims counted. A seat without a session has its newest claim. */
export async function laneOfSession(
  db: Reader,
  seatId: string,
  session: Session | null,
  now: Date,
): Promise<LaneInForce<Claim> | null> {
  const sessions = (await rosterSessions(db, now, seatId)).get(seatId) ?? [];
  const running = sessions.filter((other) => session && other.id !== session.id && isLive(other, now));
  return laneInForce(
    session,
    await currentClaims(db, seatId),
    running.map(({ externalId }) => externalId),
  );
}

interface Holder {
  seatId: string;
  /** The harness's id. */
  sessionId: string | null;
}

/** Claiming again what the seat holds makes that its newest claim. */
export async function takeLane(
  tx: Tx,
  ctx: Runtime,
  holder: Holder & Partial<Pick<LaneClaim, "fromSeatId" | "actionId">>,
  lane: PlacedLane,
): Promise<void> {
  const claims = await currentClaims(tx, holder.seatId);
  const { factsOf } = await knownLanes(tx, [lane, ...claims]);
  const replaced = claims.filter((claim) => isSameLane(claim, lane, factsOf));
  const held = replaced.find(isHeld);
  await tx.laneClaim.updateMany({
    where: { seq: { in: replaced.map(({ seq }) => seq) } },
    data: { current: false },
  });
  const origin = { fromSeatId: held?.fromSeatId, actionId: held?.actionId };
  const laneBranch = lane.laneBranch ?? held?.laneBranch;
  await tx.laneClaim.create({
    data: {
      ...origin,
      ...holder,
      ...placed(lane),
      laneBranch,
      claimedAt: ctx.now(),
      state: "held",
      current: true,
    },
  });
  await recordChange(tx, ctx, "seat", holder.seatId);
}

type Parting = { state: "released" } | { state: "handed-over"; toSeatId: string; actionId: string };

/**
 * Ends the seat's hold on a lane, under every name that its claims and transcripts know it by.
 * False when it was not on that lane. One that is handed over is given up even so.
 */
export async function giveUpLane(
  tx: Tx,
  ctx: Runtime,
  holder: Holder,
  lane: PlacedLane,
  parting: Parting,
): Promise<boolean> {
  const { seatId } = holder;
  const now = ctx.now();
  const claims = await currentClaims(tx, seatId);
  const sessions = (await rosterSessions(tx, now, seatId)).get(seatId) ?? [];
  const shown = sessions.flatMap((session) => transcriptLane(session, claims) ?? []);
  const { factsOf } = await knownLanes(tx, [lane, ...claims, ...shown]);
  const isIt = (other: PlacedLane): boolean => isSameLane(other, lane, factsOf);
  const held = claims.filter((claim) => isHeld(claim) && isIt(claim));
  const unclaimed = [...shown.filter(isIt), ...(parting.state === "handed-over" ? [lane] : [])];
  if (held.length + unclaimed.length === 0) return false;

  const ended = { ...holder, ...parting, endedAt: now };
  await tx.laneClaim.updateMany({ where: { seq: { in: held.map(({ seq }) => seq) } }, data: ended });
  const byLabel = new Map(unclaimed.map((each) => [labelOf(each), each]));
  for (const claim of held) byLabel.delete(labelOf(claim));
  for (const each of byLabel.values()) {
    await tx.laneClaim.create({ data: { ...placed(each), ...ended, claimedAt: now, current: true } });
  }
  await recordChange(tx, ctx, "seat", seatId);
  return true;
}
