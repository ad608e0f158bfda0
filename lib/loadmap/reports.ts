import type { Reader } from "@/lib/db/types";

export async function reportKeyOf(
  db: Reader,
  seatId: string,
): Promise<{ host: string; harness: string; dir: string } | null> {
  const seat = await db.seat.findUnique({
    where: { id: seatId },
    include: { latestSession: { select: { cwd: true } } },
  });
  const dir = seat?.latestSession?.cwd ?? seat?.dir;
  return seat && dir ? { host: seat.host, harness: seat.harness, dir } : null;
}
