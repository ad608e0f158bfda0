import { existsSync } from "node:fs";
import { z } from "zod";
import { teamExclusionsPath } from "@/lib/client/local-settings";
import type { Runtime } from "@/lib/core/context";
import type { Reader, Tx } from "@/lib/db/types";
import { keep } from "@/lib/link/kept";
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

/** On PostgreSQL a folder may have been excluded through a replica with another home. */
export async function copyTeamExclusions({ home, store }: Pick<Runtime, "home" | "store">): Promise<void> {
  if (store.dialect !== "postgres") return;
  const folders = await teamExclusions(store.read);
  if (folders.length > 0 || existsSync(teamExclusionsPath(home))) keep(teamExclusionsPath(home), folders);
}
