import { isExcluded } from "@/lib/client/excluded";
import { localSettingsPath, readLocalSettings } from "@/lib/client/local-settings";
import type { Env } from "@/lib/core/context";
import { detectFile } from "@/lib/transcripts/detect";
import type { FileOutcome } from "./feed";
import { readOpening } from "./opening";

/** A new transcript names its folder within its first few records. */
export const NAMES_FOLDER_WITHIN_MS = 30_000;

/** For the sessions of a container, which are asked about one by one as they are read. */
export function excludesFolder(env: Env, folder: string): boolean {
  return isExcluded(env, readLocalSettings(env), folder);
}

/** Tells whether a file must go unread for now: its session began in an excluded folder, or may have. */
export function createExclusion(env: Env): (path: string, modifiedAt: number) => Promise<boolean> {
  const folders = new Map<string, string>();
  return async (path, modifiedAt) => {
    const reading = readLocalSettings(env);
    if (reading.unusable || reading.settings.exclude.length === 0) return reading.unusable;
    let folder = folders.get(path);
    if (!folder) {
      const found = await detectFile(path);
      if (found.harness && found.contained) return false;
      folder = (found.harness && (await readOpening(path, found.harness)))?.cwd ?? undefined;
    }
    if (!folder) return Math.abs(Date.now() - modifiedAt) < NAMES_FOLDER_WITHIN_MS;
    folders.set(path, folder);
    return isExcluded(env, reading, folder);
  };
}

export function whyPaused(env: Env): string | null {
  const { unusable, faults } = readLocalSettings(env);
  return unusable ? `Nothing is read until ${localSettingsPath(env)} is mended: ${faults[0]}` : null;
}

/** For a file that is read once. Null if it may be. */
export async function refusalOf(env: Env, path: string): Promise<FileOutcome | null> {
  if (!(await createExclusion(env)(path, 0))) return null;
  const paused = whyPaused(env);
  const reason = paused
    ? `was not read. ${paused}`
    : "is from an excluded folder. Settings > Privacy lists them.";
  return { state: "skipped", reason, settled: true };
}
