import type { Reader, Tx } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";
import { type TeamWake, teamWakeSchema, type WakeLimits } from "./views";

const KEY = "wakes";

export const DEFAULT_LIMITS: WakeLimits = { seatBudget: 20, teamBudget: 200, hopLimit: 8 };

export type WakeSettings = WakeLimits & Pick<TeamWake, "paused">;

const storedSchema = teamWakeSchema.omit({ used: true, defaults: true }).partial();

export async function readWakeSettings(db: Reader): Promise<WakeSettings> {
  return { ...DEFAULT_LIMITS, paused: null, ...(await readSetting(db, KEY, storedSchema)) };
}

/** Only what was set is stored, so that the rest follows the defaults. */
export async function changeWakeSettings(tx: Tx, changes: Partial<WakeSettings>): Promise<void> {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  await writeSetting(tx, KEY, {
    ...(await readSetting(tx, KEY, storedSchema)),
    ...Object.fromEntries(given),
  });
}
