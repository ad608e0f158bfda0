import { constants, existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { chmod, copyFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type Database from "better-sqlite3";

/** Above this, a copy at each of the gateway's writes would cost too much. */
const MAX_LIVE_COPY_BYTES = 16 * 1024 * 1024;

export interface ForeignDatabase {
  db: Database.Database;
  close(): void;
}

function stampsOf(path: string): string {
  const stats = [path, `${path}-wal`].map((file) =>
    statSync(/* turbopackIgnore: true */ file, { throwIfNoEntry: false }),
  );
  return JSON.stringify(stats.map((one) => [one?.size, one?.mtimeMs]));
}

/** False when the database was written to meanwhile, and so the copy may be torn. */
async function copy(path: string, target: string): Promise<boolean> {
  const before = stampsOf(path);
  for (const suffix of ["", "-wal"]) {
    if (!existsSync(path + suffix)) continue;
    await copyFile(path + suffix, target + suffix, constants.COPYFILE_FICLONE);
    await chmod(target + suffix, 0o600);
  }
  return stampsOf(path) === before;
}

/**
 * Even a read-only connection makes `-wal` and `-shm` files beside a database that has none, so a private copy is
 * read. A large or busy one that the gateway holds open is read in place, through the gateway's own `-shm`.
 */
export async function openUnchanged(path: string): Promise<ForeignDatabase> {
  const { default: Sqlite } = await import("better-sqlite3");
  const folder = mkdtempSync(join(/* turbopackIgnore: true */ tmpdir(), "watchbill-store-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  try {
    const target = join(folder, "copy");
    const inPlace = existsSync(`${path}-shm`) && statSync(path).size > MAX_LIVE_COPY_BYTES;
    const copied = !inPlace && (await copy(path, target));
    const db = new Sqlite(copied ? target : path, { readonly: true, fileMustExist: true, timeout: 2000 });
    if (copied && process.platform !== "win32") {
      // The store also holds credentials. Once its files are open they need no name, and a crash leaves none behind.
      db.pragma("schema_version");
      remove();
    }
    return {
      db,
      close() {
        db.close();
        remove();
      },
    };
  } catch (error) {
    remove();
    throw error;
  }
}
