import type { Location } from "../location";
import type { Replaced, Replacement, Snapshot } from "./types";

/** Reads the database as it is: it is neither made nor migrated. */
export async function openSnapshot(location: Location): Promise<Snapshot> {
  return location.dialect === "sqlite"
    ? (await import("./sqlite-read")).snapshotSqlite(location.file)
    : (await import("./postgres-read")).snapshotPostgres(location.url);
}

/** All or nothing. The contents are loaded at their own migration, and then brought up to date. */
export async function replaceDatabase(location: Location, replacement: Replacement): Promise<Replaced> {
  return location.dialect === "sqlite"
    ? (await import("./sqlite-replace")).replaceSqlite(location.file, replacement)
    : (await import("./postgres-replace")).replacePostgres(location.url, replacement);
}
