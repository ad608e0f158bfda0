import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { byAttention } from "./attention";
import { completeEntries, ON_ROSTER, type RankedSeat, rankSeats } from "./entries";
import { getSeatRow } from "./find";
import { seatKeySchema } from "./names";
import { overridesOf, thresholdsFor } from "./thresholds";
import { seatDetailSchema, seatListSchema } from "./views";

const placeSchema = z.object({
  name: z.string(),
  lastActivityAt: z.string().nullable(),
  attention: z.object({ rank: z.int() }),
});

/** Beyond this many, one reading of the whole team costs less than one for each. */
const READ_SINGLY = 4;

async function rankAmong(ctx: Context, ids: string[]): Promise<RankedSeat[]> {
  if (ids.length > READ_SINGLY) return (await rankSeats(ctx)).filter(({ id }) => ids.includes(id));
  const seats = await ctx.store.read.seat.findMany({
    where: { ...ON_ROSTER, id: { in: ids } },
    select: { id: true },
  });
  return (await Promise.all(seats.map(({ id }) => rankSeats(ctx, id)))).flat().sort(byAttention);
}

export const listSeats = defineOperation({
  name: "seats.list",
  summary: "The roster, sorted by who needs attention.",
  allow: ["viewer", "seat", "machine"],
  input: z
    .strictObject({
      ...pageFields(200, 500),
      seat: seatKeySchema.optional().describe("Only this seat, by name, id or former name."),
      ids: z
        .string()
        .regex(/^[^,\0]{1,64}(,[^,\0]{1,64}){0,99}$/, "Give 1 to 100 seat ids, with commas between them.")
        .optional()
        .describe("Only those of these seats that are on the roster: ids, with commas between them."),
    })
    .refine(({ seat, ids }) => seat === undefined || ids === undefined, "Give either seat or ids."),
  output: seatListSchema,
  async run(ctx, { limit, cursor, seat, ids }) {
    const after = decodeCursor(cursor, placeSchema);
    const only = seat === undefined ? undefined : await getSeatRow(ctx.store.read, seat);
    const ranked = ids ? await rankAmong(ctx, ids.split(",")) : await rankSeats(ctx, only?.id);
    const { rows, nextCursor } = toPage(
      ranked.filter((entry) => !after || byAttention(after, entry) < 0),
      limit,
      (last) => encodeCursor(placeSchema.parse(last)),
    );
    return { seats: await completeEntries(ctx, rows), nextCursor };
  },
});

export const getSeat = defineOperation({
  name: "seats.get",
  summary: "One seat's roster entry and settings, by name, id or former name.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({ name: seatKeySchema }),
  output: seatDetailSchema,
  async run(ctx, { name }) {
    const db = ctx.store.read;
    const seat = await getSeatRow(db, name);
    const [entry] = await completeEntries(ctx, await rankSeats(ctx, seat.id));
    if (!entry) throw new WatchbillError("not_found", `The seat "${seat.name}" was removed just now.`);
    const former = await db.formerSeatName.findMany({ where: { seatId: seat.id }, orderBy: { name: "asc" } });
    return {
      ...entry,
      dir: seat.dir,
      conversations: seat.conversationsSince !== null,
      formerNames: former.map((row) => row.name),
      limitOverride: seat.limitOverride,
      thresholdOverrides: overridesOf(seat),
      thresholds: await thresholdsFor(db, seat),
    };
  },
});
