import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { readSetting, writeSetting } from "@/lib/settings/store";

export const statusSchema = z.object({
  backlog: z.int().min(0),
  /** By watched folder. */
  errors: z.record(z.string(), z.string()),
});
export type CollectorStatus = z.infer<typeof statusSchema>;

const keyOf = (runtime: Runtime): string => `collector:${runtime.host}`;

export async function readStatus(runtime: Runtime): Promise<CollectorStatus> {
  return (await readSetting(runtime.store.read, keyOf(runtime), statusSchema)) ?? { backlog: 0, errors: {} };
}

export async function writeStatus(runtime: Runtime, status: CollectorStatus): Promise<void> {
  if (isDeepStrictEqual(status, await readStatus(runtime))) return;
  await runtime.store.write(async (tx) => {
    await writeSetting(tx, keyOf(runtime), status);
    await recordChange(tx, runtime, "sources");
  });
}
