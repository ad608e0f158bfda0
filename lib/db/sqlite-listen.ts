import { type FSWatcher, watch } from "node:fs";
import Database from "better-sqlite3";
import type { Hear } from "./bell";

const LOOK_EVERY_MS = { awake: 100, dozing: 2000 };
/** The log is written before its commit shows, so it takes this many looks in vain to doze off. */
const QUIET_LOOKS = 8;

/** Calls back at the next write to the file. Null where that cannot be relied on: only inotify reports writes to an open file at once. */
function watchOnce(file: string, onWrite: () => void): FSWatcher | null {
  try {
    return process.platform === "linux" ? watch(file, onWrite).on("error", onWrite) : null;
  } catch {
    return null;
  }
}

/** `data_version` moves with each commit of another connection, and asking for it reads no table. */
export function hearSqlite(file: string): Hear {
  return (ring) => {
    const database = new Database(file, { readonly: true, timeout: 0 });
    let statement: Database.Statement | undefined;
    let seen: unknown;
    let quietLooks = 0;
    let dozing: FSWatcher | null = null;
    let timer = setTimeout(look, LOOK_EVERY_MS.awake);

    function hasMoved(): boolean {
      const before = seen;
      try {
        statement ??= database.prepare("PRAGMA data_version").pluck();
        seen = statement.get();
        return seen !== before;
      } catch {
        // Locked, most likely. Whatever is written meanwhile shows once this answers again.
        return false;
      }
    }

    function wake(): void {
      dozing?.close();
      dozing = null;
      quietLooks = 0;
      clearTimeout(timer);
      timer = setTimeout(look, LOOK_EVERY_MS.awake / 2);
    }

    function look(): void {
      if (++quietLooks >= QUIET_LOOKS) dozing ??= watchOnce(`${database.name}-wal`, wake);
      timer = setTimeout(
        look,
        dozing && quietLooks > QUIET_LOOKS ? LOOK_EVERY_MS.dozing : LOOK_EVERY_MS.awake,
      );
      if (!hasMoved()) return;
      wake();
      ring();
    }

    return () => {
      clearTimeout(timer);
      dozing?.close();
      database.close();
    };
  };
}
