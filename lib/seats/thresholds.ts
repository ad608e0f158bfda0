import type { z } from "zod";
import { WatchbillError } from "@/lib/core/errors";
import { percent } from "@/lib/core/text";
import type { Reader, Seat } from "@/lib/db/types";
import { type Thresholds, thresholdsSchema } from "@/lib/health/model";
import { DEFAULT_THRESHOLDS } from "@/lib/health/thresholds";
import { readSetting } from "@/lib/settings/store";

export const THRESHOLDS_SETTING = "thresholds";

/** Only what differs is stored, so that the rest follows the team, and the team the defaults. */
export const thresholdOverridesSchema = thresholdsSchema.partial();
export type ThresholdOverrides = z.infer<typeof thresholdOverridesSchema>;

export async function teamThresholds(db: Reader): Promise<Thresholds> {
  return { ...DEFAULT_THRESHOLDS, ...(await readSetting(db, THRESHOLDS_SETTING, thresholdOverridesSchema)) };
}

export function requireOrdered({ tokenShare, criticalTokenShare }: Thresholds): void {
  if (tokenShare <= criticalTokenShare) return;
  throw new WatchbillError(
    "invalid_input",
    `Token use cannot turn yellow at ${percent(tokenShare)} if it turns orange at ${percent(criticalTokenShare)}. Lower yellow (tokenShare), or raise orange (criticalTokenShare).`,
  );
}

export function overridesOf(seat: Pick<Seat, "thresholds">): ThresholdOverrides {
  return thresholdOverridesSchema.parse(seat.thresholds ?? {});
}

export async function thresholdsFor(db: Reader, seat: Pick<Seat, "thresholds">): Promise<Thresholds> {
  return { ...(await teamThresholds(db)), ...overridesOf(seat) };
}
