import { z } from "zod";
import { recordChanges } from "@/lib/changes/record";
import { saveCheckout } from "@/lib/collector/save-checkout";
import type { Context } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";
import { checkoutReportSchema } from "@/lib/seats/checkout-report";
import { liveSince, STUCK_AFTER_MS } from "@/lib/seats/presence";
import { defineLinkOperation, idField, NOTHING, pathField } from "./define";

export const seatIdsField = z.array(idField).max(1000).describe("The seats that it concerns.");

export async function noteOwnSeats(tx: Tx, ctx: Context, seatIds: string[]): Promise<void> {
  const own = await tx.seat.findMany({
    where: { id: { in: seatIds }, host: ctx.host },
    select: { id: true },
  });
  if (own.length > 0)
    await recordChanges(
      tx,
      ctx,
      "seat",
      own.map(({ id }) => id),
    );
}

const sessionSchema = z.object({
  id: z.string(),
  seatId: z.string(),
  cwd: z.string().nullable(),
  checkoutDir: z.string().nullable(),
  activeAt: z.number(),
  dormant: z.boolean().describe("It has done nothing for a quarter of an hour."),
});

export const listCheckouts = defineLinkOperation({
  name: "checkouts",
  summary: "The machine's live sessions, and its seats that were added with a folder.",
  input: NOTHING,
  output: z.object({
    sessions: z.array(sessionSchema),
    seats: z.array(z.object({ id: z.string(), dir: z.string().nullable() })),
  }),
  async run({ store, host, now }) {
    const live = await store.read.session.findMany({
      where: {
        seat: { host },
        role: "main",
        activity: { not: "ended" },
        lastActivityAt: { gt: liveSince(now()) },
      },
      select: { id: true, seatId: true, cwd: true, checkoutDir: true, lastActivityAt: true },
    });
    const sessions = live.map(({ lastActivityAt, ...session }) => {
      const activeAt = lastActivityAt.getTime();
      return { ...session, activeAt, dormant: now().getTime() - activeAt > STUCK_AFTER_MS };
    });
    const seats = await store.read.seat.findMany({
      where: { host, named: true },
      select: { id: true, dir: true },
    });
    return { sessions, seats };
  },
});

export const reportMove = defineLinkOperation({
  name: "moved",
  summary: "One of the machine's sessions has moved into another worktree of its repository.",
  input: z.strictObject({ sessionId: idField, checkoutDir: pathField }),
  output: NOTHING,
  async run({ store, host }, { sessionId, checkoutDir }) {
    await store.write((tx) =>
      tx.session.updateMany({ where: { id: sessionId, seat: { host } }, data: { checkoutDir } }),
    );
    return {};
  },
});

export const reportCheckout = defineLinkOperation({
  name: "checkout",
  summary: "The state of a checkout on the machine.",
  input: z.strictObject({ dir: pathField, seatIds: seatIdsField, state: checkoutReportSchema }),
  output: NOTHING,
  async run(ctx, { dir, seatIds, state }) {
    await ctx.store.write(async (tx) => {
      if (await saveCheckout(tx, ctx, { host: ctx.host, dir }, state)) await noteOwnSeats(tx, ctx, seatIds);
    });
    return {};
  },
});
