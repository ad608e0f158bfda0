import type { z } from "zod";
import { rowFinder } from "@/lib/db/find";
import { toJson } from "@/lib/db/json";
import type { Reader, Tx } from "@/lib/db/types";

const findSetting = rowFinder("Setting", "key");

export async function readSetting<T>(db: Reader, key: string, schema: z.ZodType<T>): Promise<T | null> {
  const row = await findSetting(db, { key });
  return row ? schema.parse(row.value) : null;
}

export async function writeSetting(tx: Tx, key: string, value: unknown): Promise<void> {
  await tx.setting.upsert({
    where: { key },
    create: { key, value: toJson(value) },
    update: { value: toJson(value) },
  });
}
