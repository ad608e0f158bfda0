import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { byAttention } from "./attention";
import { readEntry } from "./entries";
import { getSeatRow } from "./find";
import { seatKeySchema } from "./names";
import { readyEntries } from "./ready";
import { listOf, viewFor } from "./ready/entry";
import { overridesOf, thresholdsFor } from "./thresholds";
import { type SeatView, seatDetailSchema, seatListSchema } from "./views";

const placeSchema = z.object({
  name: z.string(),
  lastActivityAt: z.string().nullable(),
  attention: z.object({ rank: z.int() }),
});

async function entriesAskedFor(ctx: Context, seat?: string, ids?: string): Promise<SeatView[]> {
  if (seat !== undefined) {
    const entry = await readEntry(ctx, (await getSeatRow(ctx.store.read, seat)).id);
    return entry ? [entry] : [];
  }
  const wanted = ids === undefined ? null : new Set(ids.split(","));
  const entries = await readyEntries(ctx);
  return entries
    .filter(({ view }) => wanted?.has(view.id) ?? true)
    .map((entry) => viewFor(ctx.caller, entry));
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
    const ranked = await entriesAskedFor(ctx, seat, ids);
    const { rows, nextCursor } = toPage(
      ranked.filter((entry) => !after || byAttention(after, entry) < 0),
      limit,
      (last) => encodeCursor(placeSchema.parse(last)),
    );
    return listOf(rows, nextCursor);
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
    const entry = await readEntry(ctx, seat.id);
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
