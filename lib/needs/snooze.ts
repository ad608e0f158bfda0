import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { getOpenIncident, needIdSchema, presentNeed } from "./present";
import { type NeedView, needViewSchema } from "./views";

const WEEK_MINUTES = 7 * 24 * 60;

function setSnooze(ctx: Context, id: string, minutes: number | null): Promise<NeedView> {
  const snoozedUntil = minutes === null ? null : new Date(ctx.now().getTime() + minutes * 60_000);
  return ctx.store.write(async (tx) => {
    const { seatId, name, kind } = await getOpenIncident(tx, id);
    const data = { snoozedUntil, snoozedBy: snoozedUntil && ctx.caller.name };
    const incident = await tx.incident.update({ where: { id }, data });
    if (minutes === null) await recordAudit(tx, ctx, "needs.unsnooze", name, kind);
    else await recordAudit(tx, ctx, "needs.snooze", name, `${kind}, for ${minutes} min`);
    await recordChange(tx, ctx, "needs", seatId);
    if (seatId) await recordChange(tx, ctx, "seat", seatId);
    return presentNeed(incident, ctx.now());
  });
}

export const snoozeNeed = defineOperation({
  name: "needs.snooze",
  summary: "Set one need aside for the whole team. A worse or a new one of the same seat still shows.",
  allow: ["operator"],
  input: z.strictObject({ id: needIdSchema, minutes: z.int().min(1).max(WEEK_MINUTES) }),
  output: needViewSchema,
  run: (ctx, { id, minutes }) => setSnooze(ctx, id, minutes),
});

export const unsnoozeNeed = defineOperation({
  name: "needs.unsnooze",
  summary: "Bring a snoozed need back.",
  allow: ["operator"],
  input: z.strictObject({ id: needIdSchema }),
  output: needViewSchema,
  run: (ctx, { id }) => setSnooze(ctx, id, null),
});
