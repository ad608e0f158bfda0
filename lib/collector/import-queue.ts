import { resolve } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import type { Context } from "@/lib/core/context";
import { openScratch } from "@/lib/db/scratch";
import { statOf, whyUnreadable } from "./files";
import { createLister, type Folder, topFolder } from "./listing";

const SCHEMA = `
  CREATE TABLE found (path TEXT PRIMARY KEY, at REAL, size INTEGER);
  CREATE TABLE met (key TEXT PRIMARY KEY);
  CREATE TABLE due (path TEXT, size INTEGER);
  CREATE TABLE archived (path TEXT PRIMARY KEY, added INTEGER)`;

export interface Skipped {
  path: string;
  /** Follows the path. */
  reason: string;
}

/** An import's lists. They are kept on disk, so that its memory does not depend on the number of files. */
export interface ImportQueue {
  /** Finds the files at or below a path. */
  add(path: string): AsyncGenerator<Skipped>;
  totals(): Promise<{ files: number; bytes: number }>;
  /** Oldest first, which puts a session before its forks. */
  due(): AsyncGenerator<{ path: string; size: number }>;
  noteArchived(path: string, added: number): Promise<void>;
  archived(): AsyncGenerator<{ path: string; added: number }[]>;
  /** False the first time that it is asked about a key. */
  hasMet(key: string): Promise<boolean>;
  close(): void;
}

export function openImportQueue(ctx: Context): ImportQueue {
  const scratch = openScratch(SCHEMA);
  const list = createLister(ctx);

  function addFile(path: string): Promise<void> {
    const stats = statOf(path);
    return scratch.run("INSERT OR IGNORE INTO found VALUES (?, ?, ?)", [
      path,
      stats?.mtimeMs ?? 0,
      stats?.size ?? 0,
    ]);
  }

  async function* addFolder(folder: Folder): AsyncGenerator<Skipped, number> {
    await breathe();
    if (ctx.signal?.aborted) return 0;
    try {
      const { files, folders } = list(folder);
      let count = files.length;
      for (const path of files) await addFile(path);
      for (const inner of folders) count += yield* addFolder(inner);
      return count;
    } catch (error) {
      yield { path: folder.path, reason: `cannot be listed. ${whyUnreadable(error)}` };
      return 0;
    }
  }

  return {
    async *add(given) {
      const path = resolve(given);
      if (!statOf(path)?.isDirectory()) await addFile(path);
      else if ((yield* addFolder(topFolder(path))) === 0 && !ctx.signal?.aborted)
        yield { path, reason: "holds no transcript files." };
    },
    async totals() {
      const query = "SELECT count(*) AS files, total(size) AS bytes FROM found";
      const [totals = { files: 0, bytes: 0 }] = await scratch.all<{ files: number; bytes: number }>(query);
      return totals;
    },
    async *due() {
      await scratch.run("INSERT INTO due SELECT path, size FROM found ORDER BY at, rowid", []);
      for await (const page of scratch.rows<{ path: string; size: number }>("due")) yield* page;
    },
    noteArchived: (path, added) =>
      scratch.run("INSERT OR REPLACE INTO archived VALUES (?, ?)", [path, added]),
    archived: () => scratch.rows("archived"),
    hasMet: async (key) =>
      (await scratch.all("INSERT OR IGNORE INTO met VALUES (?) RETURNING 1", [key])).length === 0,
    close: scratch.close,
  };
}
