import type { Reader, Session } from "@/lib/db/types";
import { isLive } from "./presence";

/** The named session if it is this seat's, else the most recently active main one, a live one first. */
export async function currentSession(
  db: Reader,
  seat: { id: string },
  now: Date,
  externalId?: string | null,
): Promise<Session | null> {
  const named = externalId ? await db.session.findFirst({ where: { seatId: seat.id, externalId } }) : null;
  if (named) return named;

  const where = { seatId: seat.id, role: "main" };
  const orderBy = [{ lastActivityAt: "desc" as const }, { id: "asc" as const }];
  const latest = await db.session.findFirst({ where, orderBy });
  if (latest?.activity !== "ended") return latest;
  const running = await db.session.findFirst({ where: { ...where, activity: { not: "ended" } }, orderBy });
  return running && isLive(running, now) ? running : latest;
}
