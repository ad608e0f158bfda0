import { z } from "zod";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { readSetting, writeSetting } from "@/lib/settings/store";

const statusSchema = z.object({
  backlog: z.number(),
  /** By watched folder. */
  errors: z.record(z.string(), z.string()),
});
export type CollectorStatus = z.infer<typeof statusSchema>;

const keyOf = (runtime: Runtime): string => `collector:${runtime.host}`;

export async function readStatus(runtime: Runtime): Promise<CollectorStatus> {
  return (await readSetting(runtime.store.read, keyOf(runtime), statusSchema)) ?? { backlog: 0, errors: {} };
}

export function writeStatus(runtime: Runtime, status: CollectorStatus): Promise<void> {
  return runtime.store.write(async (tx) => {
    await writeSetting(tx, keyOf(runtime), status);
    await recordChange(tx, runtime, "sources");
  });
}
