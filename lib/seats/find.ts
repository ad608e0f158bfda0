import { WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import type { Project, Reader, Seat } from "@/lib/db/types";

export type SeatWithProject = Seat & { project: Project };

/** By name (with or without `@`, in any case), id or former name, also those of a seat that was merged into it. */
export async function findSeat(db: Reader, key: string): Promise<SeatWithProject | null> {
  const name = key.trim().replace(/^@/, "").normalize("NFC").toLowerCase();
  const include = { project: true };
  const current = await db.seat.findFirst({ where: { OR: [{ id: name }, { name }] }, include });
  const known = current ?? (await db.seat.findFirst({ where: { formerNames: { some: { name } } }, include }));
  if (known) return known;
  const merged = await db.mergedSeat.findUnique({ where: { id: name } });
  return merged && db.seat.findUnique({ where: { id: merged.seatId }, include });
}

export async function getSeatRow(db: Reader, key: string): Promise<SeatWithProject> {
  const seat = await findSeat(db, key);
  if (seat) return seat;
  throw new WatchbillError(
    "not_found",
    `There is no seat "${clip(key, 80)}". \`watchbill status\` lists the seats.`,
  );
}
