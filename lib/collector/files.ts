import { type Stats, statSync } from "node:fs";
import { messageOf } from "@/lib/core/errors";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "It does not exist.",
  ENOTDIR: "It does not exist.",
  EACCES: "Watchbill has no permission to read it.",
  EPERM: "Watchbill has no permission to read it.",
  ELOOP: "It is a link that leads back to itself.",
};

export function whyUnreadable(error: unknown): string {
  return REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
}

/** Null for whatever cannot be reached. */
export function statOf(path: string): Stats | null {
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}

/** Changes whenever the file does. */
export function stampOf(stats: Stats): string {
  return `${stats.size}:${stats.mtimeMs}:${stats.ino}`;
}

/** Null for anything but a regular file: opening a pipe would wait for ever. */
export function fileAt(path: string): Stats | null {
  const stats = statOf(path);
  return stats?.isFile() ? stats : null;
}

export interface FileState {
  stamp: string;
  modifiedAt: number;
}

/** SQLite writes to a file beside the database, which itself can stay the same for hours. */
export function stateOf(path: string): FileState | null {
  const stats = fileAt(path);
  if (!stats) return null;
  const journal = path.endsWith(".jsonl") ? null : statOf(`${path}-wal`);
  return {
    stamp: journal ? `${stampOf(stats)} ${stampOf(journal)}` : stampOf(stats),
    modifiedAt: Math.max(stats.mtimeMs, journal?.mtimeMs ?? 0),
  };
}
