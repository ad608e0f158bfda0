import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import type { CatchUp } from "./views";

const DAY_MS = 24 * 60 * 60_000;
export const MAX_DAYS = 31;
export const MAX_PERIOD_MS = MAX_DAYS * DAY_MS;
/** Looks that are closer together belong to one visit, so a reload or a followed link changes nothing. */
const VISIT_ENDS_MS = 30 * 60_000;

function callerIdOf({ caller }: Context): string {
  return "id" in caller ? caller.id : caller.name;
}

function startOfVisit({ since, lookedAt }: { since: Date; lookedAt: Date }, now: Date): Date {
  return now.getTime() - lookedAt.getTime() > VISIT_ENDS_MS ? lookedAt : since;
}

/** Where "since I last looked" begins for this caller. */
export async function lastLookOf(ctx: Context): Promise<{ since: Date; start: CatchUp["start"] }> {
  const now = ctx.now().getTime();
  const visit = await ctx.store.read.visit.findUnique({ where: { callerId: callerIdOf(ctx) } });
  const since = visit && startOfVisit(visit, ctx.now());
  if (!since?.getTime()) return { since: new Date(now - DAY_MS), start: "first-look" };
  if (now - since.getTime() > MAX_PERIOD_MS)
    return { since: new Date(now - MAX_PERIOD_MS), start: "long-absence" };
  return { since, start: "last-look" };
}

export const noteLook = defineOperation({
  name: "catch-up.look",
  summary:
    "Note that you are looking at Catch up. Your next visit, half an hour or more later, starts from here.",
  allow: ["viewer"],
  input: z.strictObject({
    seenUntil: z.iso
      .datetime({ offset: true })
      .optional()
      .describe("Start from this time at once, and not only at the next visit."),
  }),
  output: z.object({ lookedAt: z.string() }),
  async run(ctx, { seenUntil }) {
    const callerId = callerIdOf(ctx);
    const lookedAt = ctx.now();
    await ctx.store.write(async (tx) => {
      const before = await tx.visit.findUnique({ where: { callerId } });
      // A first visit has no last look, which the epoch stands for.
      const kept = before ? startOfVisit(before, lookedAt) : new Date(0);
      const since = seenUntil
        ? new Date(Math.max(0, Math.min(Date.parse(seenUntil), lookedAt.getTime())))
        : kept;
      await tx.visit.upsert({
        where: { callerId },
        create: { callerId, since, lookedAt },
        update: { since, lookedAt },
      });
    });
    return { lookedAt: lookedAt.toISOString() };
  },
});
