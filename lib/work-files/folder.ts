import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import type { Reader, Tx } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";

/** `folder` is null while that machine's collector is stopped or cannot write. */
const offerSchema = z.object({ folder: z.string().nullable() });

const keyOf = (host: string): string => `work-files:${host}`;

/** Null for a machine on which no collector has ever written work files. */
export function offerOf(db: Reader, host: string): Promise<z.infer<typeof offerSchema> | null> {
  return readSetting(db, keyOf(host), offerSchema);
}

/** Lets a message carry its path from the moment it is sent, which a wake does not wait beyond. */
export function offerFolder(tx: Tx, { host }: Runtime, folder: string | null): Promise<void> {
  return writeSetting(tx, keyOf(host), { folder });
}
