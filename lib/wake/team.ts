import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { checkAudience } from "@/lib/auth/permissions";
import { recordChange } from "@/lib/changes/record";
import { defineOperation } from "@/lib/core/operation";
import { PAUSED } from "./decide";
import { countedWhere } from "./facts";
import { changeWakeSettings, DEFAULT_LIMITS, readWakeSettings } from "./settings";
import { teamWakeSchema, wakeLimitsSchema } from "./views";

export const getTeamWake = defineOperation({
  name: "wakes.get",
  summary: "Whether wakes are paused, their budgets and the hop limit.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({}),
  output: teamWakeSchema,
  async run({ store: { read: db }, now }) {
    const used = await db.dispatch.count({ where: countedWhere(now()) });
    return { ...(await readWakeSettings(db)), used, defaults: DEFAULT_LIMITS };
  },
});

export const updateTeamWake = defineOperation({
  name: "wakes.update",
  summary: "Pause or resume all wakes. An admin may also set the budgets and the hop limit.",
  allow: ["operator"],
  input: z
    .strictObject({ paused: z.boolean().optional(), ...wakeLimitsSchema.partial().shape })
    .refine(
      (given) => Object.keys(given).length > 0,
      "Nothing to change: give paused, seatBudget, teamBudget or hopLimit.",
    ),
  output: teamWakeSchema,
  async run(ctx, { paused, ...limits }) {
    const limitsGiven = Object.keys(limits).length > 0;
    if (limitsGiven) checkAudience(ctx.caller, ["admin"], "Setting the limits on wakes");
    await ctx.store.write(async (tx) => {
      if (limitsGiven) {
        await changeWakeSettings(tx, limits);
        await recordAudit(tx, ctx, "wakes.limits", null, JSON.stringify(limits));
      }
      if (paused !== undefined && paused !== Boolean((await readWakeSettings(tx)).paused)) {
        await changeWakeSettings(tx, {
          paused: paused ? { by: ctx.caller.name, at: ctx.now().toISOString() } : null,
        });
        await recordAudit(tx, ctx, paused ? "wakes.pause" : "wakes.resume", null);
        await tx.action.updateMany({
          where: { state: "queued", detail: { startsWith: PAUSED } },
          data: { detail: null },
        });
      }
      for (const topic of ["settings", "seat", "action"] as const) await recordChange(tx, ctx, topic);
    });
    return getTeamWake(ctx, {});
  },
});
