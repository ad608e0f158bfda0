import type { Message, Reader } from "@/lib/db/types";
import { isLive } from "@/lib/seats/presence";

export const HANDOVER_TAG = "sunset-protocol-handover";

/**
 * The handover that serves a session, read or not. One that names a session serves that session alone while it
 * is live, and afterwards any session of the seat that has written none. `sessionId` is the harness's id.
 */
export async function latestHandover(
  db: Reader,
  seatId: string,
  sessionId: string | null,
  now: Date,
): Promise<Message | null> {
  const handovers = await db.message.findMany({
    where: { senderId: seatId, handover: true, retractedAt: null },
    select: { seq: true, originSessionId: true },
    orderBy: { seq: "desc" },
  });
  const wroteOne = handovers.some(({ originSessionId }) => originSessionId === sessionId);

  async function serves(origin: string | null): Promise<boolean> {
    if (sessionId === null || origin === null || origin === sessionId) return true;
    if (wroteOne) return false;
    const writer = await db.session.findFirst({ where: { seatId, externalId: origin } });
    return !writer || !isLive(writer, now);
  }

  for (const { seq, originSessionId } of handovers) {
    if (await serves(originSessionId)) return db.message.findUnique({ where: { seq } });
  }
  return null;
}
