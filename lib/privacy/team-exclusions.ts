import { z } from "zod";
import type { Reader, Tx } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";

const KEY = "privacy.excluded";

/** The folders that an admin has excluded in Settings, for the collectors of other machines to fetch. */
export async function teamExclusions(db: Reader): Promise<string[]> {
  return (await readSetting(db, KEY, z.array(z.string()))) ?? [];
}

export async function setTeamExclusion(tx: Tx, folder: string, excluded: boolean): Promise<void> {
  const others = (await teamExclusions(tx)).filter((known) => known !== folder);
  await writeSetting(tx, KEY, excluded ? [...others, folder] : others);
}
