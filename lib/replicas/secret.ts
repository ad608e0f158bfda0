import { createHmac } from "node:crypto";
import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import type { Attendance } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";

const SETTING = "secret.badge";

export const ONE_SECRET =
  "Set WATCHBILL_SECRET to the same value on every replica: to keep sign-ins and stored credentials, the contents of `secret` in the first one's WATCHBILL_HOME.";

/** Tells secrets apart, and is too short to give one away. */
export function badgeOf({ secret }: Runtime): number {
  return createHmac("sha256", secret).update("watchbill badge").digest().readUInt32BE() >>> 1;
}

/**
 * Refuses a server whose secret differs from the database's while one with another is running. Alone, it makes its
 * own the database's, as after a lost secret or a restore into a new home.
 */
export async function agreeOnSecret(runtime: Runtime, attendance: Attendance): Promise<void> {
  const own = badgeOf(runtime);
  if ((await readSetting(runtime.store.read, SETTING, z.number())) === own) return;
  await runtime.store.write(async (tx) => {
    const known = await readSetting(tx, SETTING, z.number());
    if (known === own) return;
    // Asked under the write lock, so that of two that start together the second sees the first.
    const { others } = await attendance.callRoll(false);
    if (known !== null && others.some(({ badge }) => badge !== own)) {
      throw new WatchbillError(
        "conflict",
        `Another server runs on this database with a different secret. ${ONE_SECRET}`,
      );
    }
    if (known !== null) {
      log.warn(
        "the secret is not the one that this database was last served with: people must sign in again, and stored credentials must be entered again",
      );
    }
    await writeSetting(tx, SETTING, own);
  });
}
