import type { Reader } from "@/lib/db/types";
import { rivalsOf } from "@/lib/lanes/describe";
import { claimsFor, isHeld, laneInForce } from "@/lib/lanes/in-force";
import { readLaneStanding } from "@/lib/lanes/standing";
import type { LaneClaims } from "../evidence";
import { laneOf } from "./places";
import type { Subject } from "./subject";

export async function readLaneClaims(db: Reader, { seat, session, running }: Subject): Promise<LaneClaims> {
  const { claims, collisions } = (await readLaneStanding(db, seat.id))(seat.id);
  const { lane, claim } = laneInForce(session, claims, running) ?? {};
  const action = claim?.actionId ? await db.action.findUnique({ where: { id: claim.actionId } }) : null;
  return {
    claimed:
      lane && claim
        ? {
            lane: laneOf(lane),
            at: claim.claimedAt,
            from: claim.from?.name ?? null,
            messageId: action?.messageId ?? null,
          }
        : null,
    held: claimsFor(claims, running).map(laneOf),
    givenUp: claims
      .filter((each) => !isHeld(each))
      .map((each) => ({ lane: laneOf(each), at: each.endedAt ?? each.claimedAt, to: each.to?.name ?? null })),
    collisions: collisions.map((collision) => ({
      lane: collision.lane,
      rivals: rivalsOf(collision, seat.name),
    })),
  };
}
