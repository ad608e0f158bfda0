import { randomUUID } from "node:crypto";
import { closeSync, existsSync, fsyncSync, openSync, realpathSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import { messageOf, WatchbillError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { draftPath, newCopyPath, pruneCopies } from "./copies";
import {
  HISTORY_TABLE,
  historyInsertSql,
  historyTableSql,
  type Migration,
  pendingMigrations,
} from "./migrations";
import { createPrivately } from "./sole-use";
import { holdsDataSql } from "./transfer/tables";

const LOCK_PATIENCE_MS = 20_000;

function column(database: Database.Database, sql: string): string[] {
  return database.prepare<[], string>(sql).pluck().all();
}

export function tablesIn(database: Database.Database): string[] {
  return column(database, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'");
}

export function pendingIn(database: Database.Database): Migration[] {
  const tables = tablesIn(database);
  const applied = tables.includes(HISTORY_TABLE)
    ? column(database, `SELECT migration_name FROM ${HISTORY_TABLE}`)
    : [];
  return pendingMigrations("sqlite", tables, applied);
}

export function holdsData(database: Database.Database): boolean {
  return tablesIn(database).includes("Seat") && database.prepare(holdsDataSql).get() !== undefined;
}

export function applyMigrations(database: Database.Database, migrations: readonly Migration[]): void {
  database.exec(historyTableSql("DATETIME"));
  for (const { name, sql, checksum } of migrations) {
    database.exec(sql);
    database.prepare(historyInsertSql("?, ?, ?")).run(randomUUID(), checksum, name);
  }
}

/** Changes no file. A writer would fold a log that it found into the database, and a reader would leave a new one. */
export function openUntouched(file: string): Database.Database {
  const readonly = existsSync(`${realpathSync(file)}-wal`);
  return new Database(file, { readonly, fileMustExist: true, timeout: LOCK_PATIENCE_MS });
}

function using<T>(database: Database.Database, work: (database: Database.Database) => T): T {
  try {
    return work(database);
  } finally {
    database.close();
  }
}

/** Called under the write lock, so the copy lacks nothing that the migration finds. */
function copyAside(file: string): void {
  const [copy, draft] = [newCopyPath(file, "migration"), draftPath(file, "migration")];
  try {
    rmSync(draft, { force: true });
    createPrivately(draft);
    using(new Database(file, { readonly: true }), (reader) => reader.prepare("VACUUM INTO ?").run(draft));
    const handle = openSync(draft, "r+");
    fsyncSync(handle);
    closeSync(handle);
    renameSync(draft, copy);
  } catch (cause) {
    for (const path of [draft, `${draft}-journal`]) rmSync(path, { force: true, recursive: true });
    throw new WatchbillError(
      "unavailable",
      `The database needs a migration, and could not be copied first: ${messageOf(cause)}. It was left as it was. Make room for a copy of it in ${dirname(file)}.`,
      { cause },
    );
  }
  pruneCopies(file, "migration");
  log.warn({ copy }, "The database was copied before its migration. Delete the copy once all is well.");
}

/** Returns the names of the migrations that it applied. */
export function migrate(file: string): string[] {
  createPrivately(file);
  const upToDate = using(openUntouched(file), pendingIn).length === 0;
  return using(new Database(file, { timeout: LOCK_PATIENCE_MS }), (database) => {
    database.pragma("journal_mode = WAL");
    if (upToDate) return [];
    // Ignored inside a transaction, where a table's rebuild would then cascade.
    database.pragma("foreign_keys = OFF");
    const applyPending = database.transaction(() => {
      // Asked again under the lock: another process may have got here first.
      const pending = pendingIn(database);
      if (pending.length > 0 && holdsData(database)) copyAside(realpathSync(file));
      applyMigrations(database, pending);
      return pending.map(({ name }) => name);
    });
    return applyPending.immediate();
  });
}
