import type { Context } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import type { Session, Tx } from "@/lib/db/types";
import { giveUpLane, laneOfSession, takeLane } from "./claims";
import type { PlacedLane } from "./names";
import { settleLanes } from "./settle";

interface HandOver {
  fromSeatId: string;
  toSeatId: string;
  /** Watchbill's id of the giver's session. */
  sessionId: string | null;
  actionId: string;
}

/** `Action.lane`. By the time that a delegation is accepted, its giver may be on other work. */
interface Offer {
  lane: PlacedLane | null;
}

export async function offerOf(tx: Tx, ctx: Context, seatId: string, session: Session | null): Promise<Offer> {
  return { lane: (await laneOfSession(tx, seatId, session, ctx.now()))?.lane ?? null };
}

/** Moves the lane to the receiver of a delegation. Nothing happens if the giver had none, or it has moved already. */
export async function handOverLane(tx: Tx, ctx: Context, handOver: HandOver): Promise<void> {
  const { fromSeatId, toSeatId, sessionId, actionId } = handOver;
  if ((await tx.laneClaim.count({ where: { actionId } })) > 0) return;
  const session = sessionId ? await tx.session.findUnique({ where: { id: sessionId } }) : null;
  const action = await tx.action.findUnique({ where: { id: actionId }, select: { lane: true } });
  const offer = fromJson<Offer | null>(action?.lane ?? null);
  const { lane } = offer ?? (await offerOf(tx, ctx, fromSeatId, session));
  if (!lane) return;

  const giver = { seatId: fromSeatId, sessionId: session?.externalId ?? null };
  await giveUpLane(tx, ctx, giver, lane, { state: "handed-over", toSeatId, actionId });
  const { caller } = ctx;
  const accepting = caller.kind === "seat" && caller.id === toSeatId ? caller.sessionId : null;
  await takeLane(tx, ctx, { seatId: toSeatId, sessionId: accepting, fromSeatId, actionId }, lane);
  await settleLanes(tx, ctx);
}
