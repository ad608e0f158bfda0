import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";

const KEY = "privacy.erasureDue";

/** Noted with the deletion, so that the server sees to the erasure if a purge is cut short. */
export async function oweErasure(tx: Tx, ctx: Runtime, withinMs: number): Promise<void> {
  const owed = (await readSetting(tx, KEY, z.number())) ?? Number.POSITIVE_INFINITY;
  await writeSetting(tx, KEY, Math.min(owed, ctx.now().getTime() + withinMs));
}

export async function erase({ store }: Runtime): Promise<void> {
  await store.eraseDeleted();
  await store.write((tx) => tx.setting.deleteMany({ where: { key: KEY } }));
}

export async function eraseIfDue(ctx: Runtime): Promise<void> {
  const due = await readSetting(ctx.store.read, KEY, z.number());
  if (due !== null && due <= ctx.now().getTime()) await erase(ctx);
}
