import { rmdirSync } from "node:fs";
import { isInside } from "@/lib/collector/listing";
import { missingFolders } from "./edit/text-file";
import type { Part, Site } from "./model";
import { type ConnectionRecord, type Records, samePlace } from "./records";
import { connectorOf, isConnected } from "./site";
import { restore, undoFor } from "./undo";
import { ignorePart, requireUntracked } from "./untracked";

async function partsOf(site: Site): Promise<Part[]> {
  const parts = connectorOf(site.harness).parts(site);
  return site.project ? [...parts, ...(await ignorePart(site.project, site.harness, parts))] : parts;
}

const pathsOf = (parts: readonly Part[]): string[] => [...new Set(parts.map(({ path }) => path))];

/** Edits the drafts and the records, and writes neither. */
export async function installParts(site: Site, records: Records): Promise<ConnectionRecord> {
  const { harness, folder, project, files } = site;
  if (project) await requireUntracked(project, connectorOf(harness).parts(site));
  const parts = await partsOf(site);
  const before = pathsOf(parts).map((path) => ({ path, text: files.textOf(path) }));
  for (const part of parts) part.install(files.draft(part.path));

  // A file that already held an earlier connection is no original to go back to.
  const first = !isConnected(site);
  for (const { path, text } of before) {
    if (first) records.undo[path] ??= undoFor(files.draft(path), text, parts);
    records.folders = [...new Set([...records.folders, ...missingFolders(path)])];
  }
  const known = records.connections.find((record) => samePlace(record, site));
  const record = known ?? { harness, folder, project, server: null, watches: false, files: [] };
  if (!known) records.connections.push(record);
  record.files = pathsOf(parts);
  return record;
}

/** Edits the drafts and the records, and writes neither. */
export async function removeParts(site: Site, records: Records): Promise<void> {
  const parts = await partsOf(site);
  for (const part of parts) part.remove(site.files.draft(part.path));
  records.connections = records.connections.filter((record) => !samePlace(record, site));
  for (const path of pathsOf(parts)) {
    restore(site.files, path, records.undo[path]);
    if (!records.connections.some(({ files }) => files.includes(path))) delete records.undo[path];
  }
}

/** Takes from the records the folders that `connect` made and that no connection needs now. */
export function releaseFolders(records: Records): string[] {
  const paths = records.connections.flatMap(({ files }) => files);
  const released = records.folders.filter((folder) => !paths.some((path) => isInside(path, folder)));
  records.folders = records.folders.filter((folder) => !released.includes(folder));
  return released;
}

export function removeEmptyFolders(folders: readonly string[]): void {
  for (const folder of folders.toSorted().reverse()) {
    try {
      rmdirSync(folder);
    } catch {
      // It is gone, or holds something of the user's or the harness's now.
    }
  }
}
