import Database from "better-sqlite3";
import type { Hear } from "./bell";

const LOOK_EVERY_MS = 100;

/** `data_version` moves with each commit of another connection, and asking for it reads no table. */
export function hearSqlite(file: string): Hear {
  return (ring) => {
    const database = new Database(file, { readonly: true, timeout: 0 });
    let statement: Database.Statement | undefined;
    let seen: unknown;
    const timer = setInterval(() => {
      try {
        statement ??= database.prepare("PRAGMA data_version").pluck();
        const version = statement.get();
        if (version !== seen) ring();
        seen = version;
      } catch {
        // Locked, most likely. Whatever is written meanwhile is read once this answers again.
        seen = undefined;
      }
    }, LOOK_EVERY_MS);
    return () => {
      clearInterval(timer);
      database.close();
    };
  };
}
