import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Reader } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";

export const MAX_OFFERED = 200;

const PREFIX = "folders:";
const offerSchema = z.array(z.object({ path: z.string(), label: z.string() }));
/** The folders that a machine is willing to read. No request can add to them but its own. */
export type Offer = z.infer<typeof offerSchema>;

export async function saveOffer(runtime: Runtime, offer: Offer): Promise<void> {
  const key = PREFIX + runtime.host;
  if (isDeepStrictEqual(offer, await readSetting(runtime.store.read, key, offerSchema))) return;
  await runtime.store.write(async (tx) => {
    await writeSetting(tx, key, offer);
    await recordChange(tx, runtime, "sources");
  });
}

/** By host, of the machines that still have a token. */
export async function readOffers(db: Reader): Promise<Map<string, Offer>> {
  const tokens = await db.token.findMany({
    where: { kind: "machine", revokedAt: null },
    select: { host: true },
  });
  const rows = await db.setting.findMany({
    where: { key: { in: tokens.map(({ host }) => PREFIX + host) } },
    orderBy: { key: "asc" },
  });
  return new Map(rows.map(({ key, value }) => [key.slice(PREFIX.length), offerSchema.parse(value)]));
}
