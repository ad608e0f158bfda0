import { randomUUID } from "node:crypto";
import { z } from "zod";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Reader, Tx } from "@/lib/db/types";
import type { Endpoint } from "@/lib/models/endpoint";
import { readSetting, writeSetting } from "@/lib/settings/store";
import { cosine, pack, unpack } from "./vector";

const SETTING = "models.embeddings.space";
/** One model's answers differ a little with the batch and the hardware. */
const SAME_MODEL = 0.98;

const spaceSchema = z.object({
  id: z.string(),
  model: z.string(),
  dimensions: z.number(),
  probe: z.string(),
  /** Every memory has been embedded in it at some time. */
  filled: z.boolean(),
  /** It took the place of another model's. */
  successor: z.boolean(),
});

/** The vectors of one model. There is one at a time. */
export type Space = z.infer<typeof spaceSchema>;

export function currentSpace(db: Reader): Promise<Space | null> {
  return readSetting(db, SETTING, spaceSchema);
}

export function isOfSpace(space: Space, { model }: Endpoint, probe: readonly number[]): boolean {
  if (space.model !== model || space.dimensions !== probe.length) return false;
  const known = Buffer.from(space.probe, "base64");
  const packed = pack(probe);
  return known.equals(packed) || cosine(unpack(known), unpack(packed)) >= SAME_MODEL;
}

/** The space that an answer belongs to. Another model's answer starts a new one, and the old vectors go. */
export async function enterSpace(
  tx: Tx,
  ctx: Runtime,
  endpoint: Endpoint,
  probe: readonly number[],
): Promise<Space> {
  const known = await currentSpace(tx);
  if (known && isOfSpace(known, endpoint, probe)) return known;
  const space: Space = {
    id: randomUUID().slice(0, 8),
    model: endpoint.model,
    dimensions: probe.length,
    probe: Buffer.from(pack(probe)).toString("base64"),
    filled: false,
    successor: known !== null,
  };
  await tx.memoryVector.deleteMany();
  await writeSetting(tx, SETTING, space);
  await recordChange(tx, ctx, "models");
  return space;
}

export async function markFilled(tx: Tx, ctx: Runtime, space: Space): Promise<void> {
  if ((await currentSpace(tx))?.id !== space.id) return;
  await writeSetting(tx, SETTING, { ...space, filled: true });
  await recordChange(tx, ctx, "models");
}
