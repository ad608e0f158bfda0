import { realpathSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import type { Env } from "@/lib/core/context";
import { userHome } from "@/lib/core/home";
import type { SettingsReading } from "./local-settings";

function spellings(path: string): string[] {
  try {
    // Only the native one gives the letters' true case, where a disk ignores case.
    return [path, realpathSync.native(path)];
  } catch {
    return [path];
  }
}

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** True in an excluded folder and below it, by whichever link either is reached. */
export function isExcluded(env: Env, { settings, unusable }: SettingsReading, dir: string): boolean {
  const folders = settings.exclude
    .filter((folder) => folder.trim())
    .flatMap((folder) => spellings(resolve(userHome(env), folder.trim().replace(/^~(?=$|[\\/])/, "."))));
  return unusable || folders.some((folder) => spellings(dir).some((path) => holds(folder, path)));
}
