import type { Message, Reader } from "@/lib/db/types";
import { liveSince } from "@/lib/seats/presence";
import { isBroadcast } from "./address";

/** Tells a sender that the seat it wrote to will not answer soon, so that it does not wait. */
export async function absenceOf(
  db: Reader,
  { address, senderId }: Message,
  now: Date,
): Promise<string | undefined> {
  if (isBroadcast(address)) return undefined;
  const seat = await db.seat.findUnique({ where: { name: address.slice(1) } });
  if (!seat || seat.id === senderId) return undefined;
  if (seat.benchedAt) return `${address} is benched, and will not be woken for this.`;

  const since = liveSince(now);
  const calledLately = seat.connectedAt !== null && seat.connectedAt > since;
  if (calledLately && seat.latestSessionId === null) return undefined;
  const running = await db.session.count({
    where: {
      seatId: seat.id,
      role: "main",
      activity: { not: "ended" },
      OR: [{ lastActivityAt: { gt: since } }, { hook: { waiterUntil: { gt: now } } }],
    },
  });
  return running > 0 ? undefined : `${address} has no live session. The message waits in its mailbox.`;
}
