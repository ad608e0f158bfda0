import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { localSettingsPath, readLocalSettings } from "@/lib/client/local-settings";
import type { Env } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { userHome } from "@/lib/core/home";
import { rootOf, valueAt } from "./edit/json-read";
import { appendValue, setValue } from "./edit/json-write";
import type { Workspace } from "./edit/workspace";

/** Broken local settings make the hook do nothing, so a connection would too. Returns lesser faults. */
export function requireUsableSettings(env: Env, files: Workspace): string[] {
  const path = localSettingsPath(env);
  const { unusable, faults } = readLocalSettings(env);
  if (!unusable) return faults.map((fault) => `${path}: ${fault}`);
  rootOf(files.scratch(path));
  throw new WatchbillError("invalid_input", `${path}: ${faults[0]} Mend the file.`);
}

export function addExclusion(env: Env, files: Workspace, folder: string): void {
  const draft = files.draft(localSettingsPath(env));
  const known = valueAt(draft, ["exclude"]) ?? [];
  if ([known].flat().includes(folder)) return;
  if (Array.isArray(known) && known.length > 0) appendValue(draft, ["exclude"], folder);
  else setValue(draft, ["exclude"], [known, folder].flat());
}

/** Returns what the user should know of the folders. */
export function addExclusions(env: Env, files: Workspace, cwd: string, given: readonly string[]): string[] {
  return given.flatMap((name) => {
    if (!name.trim()) throw new WatchbillError("invalid_input", "--exclude: expected a folder.");
    const folder = /^~(?:$|[\\/])/.test(name) ? join(userHome(env), name.slice(1)) : resolve(cwd, name);
    addExclusion(env, files, folder);
    return existsSync(folder)
      ? []
      : `${folder} is excluded, but there is no such folder. Check its spelling.`;
  });
}
