import { z } from "zod";
import { requireTextOf } from "@/lib/auth/permissions";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { deliveriesShownTo } from "./find";
import { presentMail } from "./present";
import { mailListSchema } from "./views";

export const listSeatMail = defineOperation({
  name: "mail.ofSeat",
  summary: "A seat's received or sent mail, newest first. Looking marks nothing read.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({
    name: seatKeySchema,
    box: z.enum(["inbox", "sent"]).default("inbox"),
    ...pageFields(30, 200),
  }),
  output: mailListSchema,
  async run(ctx, { name, box, limit, cursor }) {
    const seat = await getSeatRow(ctx.store.read, name);
    requireTextOf(ctx.caller, seat);
    const inBox = box === "sent" ? { senderId: seat.id } : { deliveries: { some: { recipientId: seat.id } } };
    const found = await ctx.store.read.message.findMany({
      where: { ...inBox, seq: { lt: decodeCursor(cursor, z.int32()) } },
      include: { deliveries: deliveriesShownTo(seat.id) },
      orderBy: { seq: "desc" },
      take: limit + 1,
    });
    const { rows, nextCursor } = toPage(found, limit, ({ seq }) => encodeCursor(seq));
    return { messages: rows.map((row) => presentMail(row, seat.id, ctx.now())), nextCursor };
  },
});
