import { basename, dirname, join } from "node:path";
import { fileAt, statOf } from "@/lib/collector/files";
import { readRecords } from "@/lib/transcripts/lines";
import { kindOfRow } from "./rows";
import type { BackupKind } from "./views";

const LINES_TRIED = 50;
const BYTES_TRIED = 64 * 1024 * 1024;

/** By content. Null for any other file, and for one that cannot be read. */
export async function backupKindOf(path: string): Promise<BackupKind | null> {
  if (!fileAt(path)) return null;
  let lines = 0;
  try {
    for await (const { records, problems, end } of readRecords(path)) {
      for (const { record } of records) {
        const kind = kindOfRow(record);
        if (kind) return kind;
      }
      lines += records.length + problems.torn + problems.undecodable;
      if (lines > LINES_TRIED || end > BYTES_TRIED) break;
    }
  } catch {
    // Whoever tries it as a transcript says why.
  }
  return null;
}

/** Only a hint at what to try first. */
export function isNamedLikeBackup(path: string): boolean {
  return basename(path).includes("-backup-");
}

/** The knowledge base, concepts, trajectories and the like, which lie beside `mc` and `graph`. */
export function isRestOfBackup(path: string): boolean {
  const isBundle = (folder: string): boolean =>
    ["mc", "graph"].every((name) => statOf(join(folder, name))?.isDirectory());
  const folder = dirname(path);
  return isBundle(folder) || (!["mc", "graph"].includes(basename(folder)) && isBundle(dirname(folder)));
}
