import { existsSync, readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { writePrivateFile } from "@/lib/core/home";
import { countServers } from "@/lib/db/servers";
import type { Reader, Tx } from "@/lib/db/types";
import { readSetting, writeSetting } from "@/lib/settings/store";
import { copyTeamExclusions } from "../team-exclusions";
import { fingerprintSchema } from "./fingerprints";
import { type Rules, refreshRules, rulesPath } from "./in-force";

const KEY = "privacy.rules";
const SPREAD_MS = 1500;
const rulesSchema = z.object({ patterns: z.array(z.string()), strings: z.array(z.array(fingerprintSchema)) });

export async function readRules(db: Reader): Promise<Rules> {
  return (await readSetting(db, KEY, rulesSchema)) ?? { patterns: [], strings: [] };
}

function fileText(rules: Rules): string {
  return rules.patterns.length + rules.strings.length > 0 ? JSON.stringify(rules) : "";
}

/** Only under the write lock, so that the file follows the store in order. */
function copyToFile(home: string, rules: Rules): void {
  const text = fileText(rules);
  if (text) writePrivateFile(rulesPath(home), text);
  else rmSync(rulesPath(home), { force: true });
}

export async function saveRules(tx: Tx, runtime: Runtime, rules: Rules): Promise<void> {
  const { home } = runtime;
  await writeSetting(tx, KEY, rules);
  await recordChange(tx, runtime, "settings");
  copyToFile(home, await readRules(tx));
  await refreshRules(home);
}

/** Gives each running server, which may have a home of its own, the time to take up rules that were just saved. */
export async function letRulesSpread({ store }: Runtime): Promise<void> {
  if ((await countServers(store.read)) > 0) await sleep(SPREAD_MS);
}

/** As a store is opened, and when settings change: it may have been restored, or changed from another home. */
export async function loadRules({ home, store }: Pick<Runtime, "home" | "store">): Promise<void> {
  const copied = existsSync(rulesPath(home)) ? readFileSync(rulesPath(home), "utf8") : "";
  if (copied !== fileText(await readRules(store.read))) {
    await store.write(async (tx) => copyToFile(home, await readRules(tx)));
  }
  await copyTeamExclusions({ home, store });
  await refreshRules(home);
}
