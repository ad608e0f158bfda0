import { z } from "zod";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Reader } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";

const SETTING = "github.hints";
const MAX_WAITING = 10_000;

/** Those not acted on yet. They are stored, since any replica may receive a webhook and only one reads GitHub. */
export async function waitingHints(db: Reader): Promise<Set<string>> {
  return new Set(await readSetting(db, SETTING, z.array(z.string())));
}

/** CI names the same things by the hundred, and what is waiting already costs no write. */
export async function addHints(ctx: Runtime, hints: readonly string[]): Promise<void> {
  const known = await waitingHints(ctx.store.read);
  if (known.size >= MAX_WAITING || hints.every((hint) => known.has(hint))) return;
  await ctx.store.write(async (tx) => {
    const all = new Set([...(await waitingHints(tx)), ...hints]);
    await writeSetting(tx, SETTING, [...all].slice(0, MAX_WAITING));
    await recordChange(tx, ctx, "hints");
  });
}

/** Before GitHub is read for them, so that an event during the read is kept. */
export async function dropHints({ store }: Runtime, hints: ReadonlySet<string>): Promise<void> {
  if (hints.size === 0) return;
  await store.write(async (tx) => {
    const left = [...(await waitingHints(tx))].filter((hint) => !hints.has(hint));
    await writeSetting(tx, SETTING, left);
  });
}
