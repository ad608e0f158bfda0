import { readdirSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import type { Runtime } from "@/lib/core/context";
import { harnessByPath, LAYOUTS } from "@/lib/harnesses/layout-registry";
import { HARNESSES } from "@/lib/harnesses/registry";
import { statOf } from "./files";
import { type HarnessHome, harnessHomes } from "./homes";

export interface Folder {
  path: string;
  /** Among a harness's own files, where only what is named like a transcript is one. */
  jsonlOnly: boolean;
  /** The real paths of the folders above it, which no link may lead back to. */
  trail: readonly string[];
}

export interface Listing {
  files: string[];
  folders: Folder[];
}

export type Lister = (folder: Folder) => Listing;

const NEVER_ENTERED: ReadonlySet<string> = new Set([".git", "node_modules"]);
const DATABASE_COMPANION = /\.(?:sqlite3?|db)-(?:wal|shm|journal)$/;

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(asPrefix(folder));
}

export function asPrefix(folder: string): string {
  return folder.endsWith(sep) ? folder : folder + sep;
}

export function topFolder(path: string): Folder {
  return { path, jsonlOnly: false, trail: [] };
}

/** A home or a copy of one. A folder that merely has the harness's name is neither. */
function isHome({ path, harness }: HarnessHome, folder: string, names: readonly string[]): boolean {
  const usual = harness.homeFolder({}, sep);
  if (folder !== path && !folder.endsWith(usual)) return false;
  return usual.startsWith(`${sep}.`) || names.some((name) => harness.transcriptFolders.includes(name));
}

function mayBeTranscript(path: string, name: string, onlyByName: boolean): boolean {
  if (DATABASE_COMPANION.test(name) || harnessByPath("sidecarPaths", path)) return false;
  return !onlyByName || name.includes(".jsonl") || harnessByPath("transcriptPaths", path) !== undefined;
}

/** Decides what in a folder may be a transcript. In a harness's home, settings and credentials never are. */
export function createLister(runtime: Pick<Runtime, "env" | "home">): Lister {
  const homes = harnessHomes(runtime.env);
  // The others' folders, such as `tmp`, are too common to mark a renamed home.
  const transcriptFolders = new Set(
    HARNESSES.flatMap(({ id, transcriptFolders }) => (LAYOUTS.has(id) ? [] : transcriptFolders)),
  );

  return (folder) => {
    const listing: Listing = { files: [], folders: [] };
    const real = realpathSync(folder.path);
    if (folder.trail.some((above) => isInside(above, real))) return listing;

    const entries = readdirSync(folder.path, { withFileTypes: true });
    const names = entries.map(({ name }) => name);
    const home = homes.find((one) => isHome(one, folder.path, names));
    const jsonlOnly =
      folder.jsonlOnly ||
      folder.path === runtime.home ||
      home !== undefined ||
      homes.some(({ path, harness }) =>
        harness.transcriptFolders.some((name) => isInside(folder.path, join(path, name))),
      ) ||
      names.some((name) => transcriptFolders.has(name));

    for (const entry of entries) {
      if (home && !home.harness.transcriptFolders.includes(entry.name)) continue;
      const path = join(folder.path, entry.name);
      const kind = entry.isSymbolicLink() ? statOf(path) : entry;
      if (kind?.isDirectory() && !NEVER_ENTERED.has(entry.name)) {
        listing.folders.push({ path, jsonlOnly, trail: [...folder.trail, real] });
      } else if (kind?.isFile() && mayBeTranscript(path, entry.name, jsonlOnly)) {
        listing.files.push(path);
      }
    }
    return listing;
  };
}
