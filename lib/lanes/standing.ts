import { groupBy } from "@/lib/core/group";
import type { Reader } from "@/lib/db/types";
import { UNREAD } from "@/lib/mail/unread";
import type { SeatFilter } from "@/lib/seats/which";
import { type Claim, currentClaims } from "./claims";
import { seatIdsOf } from "./collisions";
import { presentCollision } from "./present";
import type { CollisionView } from "./views";

export interface LaneStanding {
  claims: Claim[];
  collisions: CollisionView[];
  /** Unread notices of Watchbill's that are only FYI, and so no reason to look at the seat. */
  quietMail: number;
}

/** For every seat, or those named, in a number of queries that does not depend on the seats. */
export async function readLaneStanding(
  db: Reader,
  only?: SeatFilter,
): Promise<(seatId: string) => LaneStanding> {
  const [claims, rows, quiet] = await Promise.all([
    currentClaims(db, only),
    db.collision.findMany({ where: { clearedAt: null }, orderBy: { since: "asc" } }),
    db.delivery.groupBy({
      by: ["recipientId"],
      where: {
        ...UNREAD,
        recipientId: only,
        message: { ...UNREAD.message, senderId: "system", priority: "low" },
      },
      _count: true,
    }),
  ]);
  const named = rows.length > 0 ? await db.seat.findMany({ select: { id: true, name: true } }) : [];
  const seats = new Map(named.map((seat) => [seat.id, seat]));
  const claimsBySeat = groupBy(claims, ({ seatId }) => seatId);
  const quietBySeat = new Map(quiet.map((group) => [group.recipientId, group._count]));
  return (seatId) => ({
    claims: claimsBySeat.get(seatId) ?? [],
    collisions: rows
      .filter((row) => seatIdsOf(row).includes(seatId))
      .map((row) => presentCollision(row, seats)),
    quietMail: quietBySeat.get(seatId) ?? 0,
  });
}
