import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { defineOperation } from "@/lib/core/operation";
import { getSeatRow } from "./find";
import { seatKeySchema } from "./names";

export const archiveSeats = defineOperation({
  name: "seats.archive",
  summary:
    "Take seats off the roster, or put them back. Their records stay, and one that works again returns by itself.",
  allow: ["admin"],
  input: z.strictObject({ seats: z.array(seatKeySchema).min(1).max(5000), archived: z.boolean() }),
  output: z.object({ changed: z.array(z.string()) }),
  run: (ctx, { seats, archived }) =>
    ctx.store.write(async (tx) => {
      const changed: string[] = [];
      for (const key of seats) {
        const { id, name, archivedAt } = await getSeatRow(tx, key);
        if (archived === (archivedAt !== null)) continue;
        await tx.seat.update({ where: { id }, data: { archivedAt: archived ? ctx.now() : null } });
        await recordAudit(tx, ctx, archived ? "seats.archive" : "seats.unarchive", name);
        changed.push(name);
      }
      // The roster's members have changed, which no one seat's entry shows.
      if (changed.length > 0) await recordChange(tx, ctx, "seat");
      return { changed };
    }),
});
