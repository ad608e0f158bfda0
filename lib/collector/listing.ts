import { readdirSync, realpathSync } from "node:fs";
import { basename, join, sep } from "node:path";
import type { Runtime } from "@/lib/core/context";
import { HARNESSES } from "@/lib/harnesses/registry";
import { statOf } from "./files";
import { harnessHomes } from "./homes";

export interface Folder {
  path: string;
  /** Among a harness's own files, where whatever is not named `.jsonl` is something else. */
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

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(asPrefix(folder));
}

export function asPrefix(folder: string): string {
  return folder.endsWith(sep) ? folder : folder + sep;
}

export function topFolder(path: string): Folder {
  return { path, jsonlOnly: false, trail: [] };
}

/** Decides what in a folder may be a transcript. In a harness's home, settings and credentials never are. */
export function createLister(runtime: Pick<Runtime, "env" | "home">): Lister {
  const homes = harnessHomes(runtime.env);
  const transcriptFolders = new Set(HARNESSES.flatMap((harness) => harness.transcriptFolders));

  return (folder) => {
    const listing: Listing = { files: [], folders: [] };
    const real = realpathSync(folder.path);
    if (folder.trail.some((above) => isInside(above, real))) return listing;

    const name = basename(folder.path);
    const home = homes.find(
      ({ path, harness }) => path === folder.path || name === basename(harness.homeFolder({}, sep)),
    );
    const entries = readdirSync(folder.path, { withFileTypes: true });
    const jsonlOnly =
      folder.jsonlOnly ||
      folder.path === runtime.home ||
      homes.some(({ path }) => isInside(folder.path, path)) ||
      entries.some((entry) => transcriptFolders.has(entry.name));

    for (const entry of entries) {
      if (home && !home.harness.transcriptFolders.includes(entry.name)) continue;
      const path = join(folder.path, entry.name);
      const kind = entry.isSymbolicLink() ? statOf(path) : entry;
      if (kind?.isDirectory() && !NEVER_ENTERED.has(entry.name)) {
        listing.folders.push({ path, jsonlOnly, trail: [...folder.trail, real] });
      } else if (kind?.isFile() && (!jsonlOnly || entry.name.includes(".jsonl"))) {
        listing.files.push(path);
      }
    }
    return listing;
  };
}
