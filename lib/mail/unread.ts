import type { Prisma, Reader } from "@/lib/db/types";

/** A handover waits for a later session, so it is not unread mail. */
export const UNREAD = {
  readAt: null,
  archivedAt: null,
  message: { retractedAt: null, handover: false },
} as const satisfies Prisma.DeliveryWhereInput;

/** Has an entry for every seat asked about. */
export async function unreadCounts(db: Reader, seatIds: readonly string[]): Promise<Map<string, number>> {
  const groups = await db.delivery.groupBy({
    by: ["recipientId"],
    // One seat is the usual question, and a whole team's ids could pass SQLite's limit on parameters.
    where: { ...UNREAD, recipientId: seatIds.length === 1 ? seatIds[0] : undefined },
    _count: true,
  });
  const counted = new Map(groups.map((group) => [group.recipientId, group._count]));
  return new Map(seatIds.map((id) => [id, counted.get(id) ?? 0]));
}
