import { z } from "zod";
import type { Reader, Tx } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";
import { alertKindSchema } from "./views";

const KEY = "alerts";

const storedSchema = z.object({
  /** The kinds that are turned off, so that one added later starts on. */
  muted: z.array(alertKindSchema),
  webhook: z.object({ sealedUrl: z.string(), setBy: z.string(), setAt: z.string() }).nullable(),
});
export type StoredSettings = z.infer<typeof storedSchema>;

export async function readAlertSettings(db: Reader): Promise<StoredSettings> {
  return (await readSetting(db, KEY, storedSchema)) ?? { muted: [], webhook: null };
}

export function writeAlertSettings(tx: Tx, settings: StoredSettings): Promise<void> {
  return writeSetting(tx, KEY, settings);
}
