import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { defineOperation } from "@/lib/core/operation";
import { DEFAULT_THRESHOLDS } from "@/lib/health/thresholds";
import { reassessSeat } from "@/lib/ingest/reassess";
import { writeSetting } from "@/lib/settings/store";
import {
  overridesOf,
  requireOrdered,
  THRESHOLDS_SETTING,
  teamThresholds,
  thresholdOverridesSchema,
} from "./thresholds";
import { teamThresholdsSchema } from "./views";

export const getThresholds = defineOperation({
  name: "thresholds.get",
  summary: "The team's context-health thresholds, the defaults, and the seats that have their own.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({}),
  output: teamThresholdsSchema,
  async run({ store: { read: db } }) {
    const all = await db.seat.findMany({
      select: { name: true, thresholds: true },
      orderBy: { name: "asc" },
    });
    const seats = all
      .map((seat) => ({ name: seat.name, overrides: overridesOf(seat) }))
      .filter(({ overrides }) => Object.keys(overrides).length > 0);
    return { thresholds: await teamThresholds(db), defaults: DEFAULT_THRESHOLDS, seats };
  },
});

export const setThresholds = defineOperation({
  name: "thresholds.set",
  summary: "Replace the team's thresholds. One that is left out returns to its default.",
  allow: ["admin"],
  input: thresholdOverridesSchema,
  output: teamThresholdsSchema,
  async run(ctx, overrides) {
    requireOrdered({ ...DEFAULT_THRESHOLDS, ...overrides });
    await ctx.store.write(async (tx) => {
      await writeSetting(tx, THRESHOLDS_SETTING, overrides);
      await recordAudit(tx, ctx, "thresholds.set", null, JSON.stringify(overrides));
      await recordChange(tx, ctx, "settings");
    });
    await reassessSeat(ctx, null);
    return getThresholds(ctx, {});
  },
});
