import { recordAudit } from "@/lib/audit/record";
import type { Context } from "@/lib/core/context";
import type { Seat, Tx } from "@/lib/db/types";
import { requireFreeName } from "./names";

/** The old name keeps reaching the seat. */
export async function renameSeat(tx: Tx, ctx: Context, seat: Seat, name: string): Promise<void> {
  if (name !== seat.name) {
    await requireFreeName(tx, name, seat.id);
    await tx.formerSeatName.deleteMany({ where: { name } });
    await tx.formerSeatName.create({ data: { name: seat.name, seatId: seat.id } });
    await recordAudit(tx, ctx, "seats.rename", name, `was ${seat.name}`);
  }
  await tx.seat.update({ where: { id: seat.id }, data: { name, named: true } });
}
