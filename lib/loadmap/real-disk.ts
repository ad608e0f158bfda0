import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import type { Disk, Found } from "./disk";

function stat(path: string): Found {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return { kind: lstatSync(path, { throwIfNoEntry: false }) ? "dangling" : "missing" };
    const kind = stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "special";
    return { kind, size: stats.size, changedAt: stats.mtimeMs };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return { kind: code === "ELOOP" ? "loop" : code === "EACCES" || code === "EPERM" ? "denied" : "missing" };
  }
}

function read(path: string, maxBytes: number): Buffer | null {
  // Without waiting, in case a pipe has taken the file's place.
  const file = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  try {
    const stats = fstatSync(file);
    if (!stats.isFile()) return null;
    const bytes = Buffer.allocUnsafe(Math.min(stats.size, maxBytes));
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, 0));
  } finally {
    closeSync(file);
  }
}

function orElse<T>(attempt: () => T, fallback: T): T {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}

export const REAL_DISK: Disk = {
  stat,
  read: (path, maxBytes) => orElse(() => read(path, maxBytes), null),
  list: (folder) => orElse(() => readdirSync(folder, { withFileTypes: true }), null),
  realPath: (path) => orElse(() => realpathSync.native(path), path),
};

/** A disk that can say whether any path that it was asked to `stat` has changed since. */
export function remembering(disk: Disk): Disk & { hasChanged(): boolean } {
  const seen = new Map<string, string>();
  return {
    ...disk,
    stat(path) {
      const found = disk.stat(path);
      seen.set(path, JSON.stringify(found));
      return found;
    },
    hasChanged: () => [...seen].some(([path, before]) => JSON.stringify(disk.stat(path)) !== before),
  };
}
