import { randomUUID } from "node:crypto";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import Database from "better-sqlite3";
import { WatchbillError } from "@/lib/core/errors";
import { PrismaClient } from "./generated/sqlite/client";
import {
  HISTORY_TABLE,
  historyInsertSql,
  historyTableSql,
  type Migration,
  pendingMigrations,
} from "./migrations";
import { attachSql, type Sql, sqliteSql } from "./sql";
import { eraseDeleted } from "./sqlite-erase";
import type { Store, Tx } from "./types";
import { queueWrites, TRANSACTION_LIMITS } from "./write-queue";

const LOCK_PATIENCE_MS = 20_000;
/** The driver blocks the event loop while it waits, so it waits briefly and the retry does the rest. */
const DRIVER_WAIT_MS = 20;

function pendingIn(database: Database.Database): Migration[] {
  const column = (sql: string): string[] => database.prepare<[], string>(sql).pluck().all();
  const tables = column("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'");
  const applied = tables.includes(HISTORY_TABLE) ? column(`SELECT migration_name FROM ${HISTORY_TABLE}`) : [];
  return pendingMigrations("sqlite", tables, applied);
}

function migrate(file: string): string[] {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  closeSync(openSync(file, "a", 0o600));
  const database = new Database(file, { timeout: LOCK_PATIENCE_MS });
  try {
    const upToDate = pendingIn(database).length === 0;
    database.pragma("journal_mode = WAL");
    if (upToDate) return [];
    // Ignored inside a transaction, where a table's rebuild would then cascade.
    database.pragma("foreign_keys = OFF");
    const applyPending = database.transaction(() => {
      // Asked again under the lock: another process may have got here first.
      const pending = pendingIn(database);
      database.exec(historyTableSql("DATETIME"));
      for (const { name, sql, checksum } of pending) {
        database.exec(sql);
        database.prepare(historyInsertSql("?, ?, ?")).run(randomUUID(), checksum, name);
      }
      return pending.map(({ name }) => name);
    });
    return applyPending.immediate();
  } finally {
    database.close();
  }
}

function isBusy(error: unknown): boolean {
  return error instanceof Error && /SQLITE_BUSY|database is locked|timed out/i.test(error.message);
}

/** A client, and plain statements on the same connection. */
function connect(config: ConstructorParameters<typeof PrismaBetterSqlite3>[0]): {
  client: PrismaClient;
  sql: Sql;
} {
  const adapter = new PrismaBetterSqlite3(config);
  const open = adapter.connect.bind(adapter);
  let connection: Database.Database | undefined;
  adapter.connect = async () => {
    const opened = await open();
    connection = (opened as unknown as { client: Database.Database }).client;
    return opened;
  };
  const client = new PrismaClient({ adapter });
  const sql = sqliteSql(async () => {
    if (!connection?.open) await client.$connect();
    return connection as Database.Database;
  });
  return { client, sql };
}

async function transact<T>(writer: PrismaClient, sql: Sql, work: (tx: Tx) => Promise<T>): Promise<T> {
  const giveUpAt = performance.now() + LOCK_PATIENCE_MS;
  for (;;) {
    let locked = false;
    try {
      return await writer.$transaction(async (tx) => {
        // Prisma's BEGIN is deferred. This empty write takes the lock before anything is read.
        await tx.$executeRaw`DELETE FROM "Setting" WHERE 0`;
        locked = true;
        attachSql(tx, sql);
        return work(tx);
      }, TRANSACTION_LIMITS);
    } catch (error) {
      if (locked || !isBusy(error)) throw error;
      if (performance.now() > giveUpAt) {
        const message = "Another program is holding the database locked. Nothing was written; try again.";
        throw new WatchbillError("unavailable", message, { cause: error });
      }
      await sleep(5);
    }
  }
}

/**
 * On one connection, a plain write joins whichever transaction is open and vanishes if that rolls back,
 * and a plain read sees uncommitted rows. So reads get a connection of their own, which cannot write.
 */
export function openSqlite(file: string): { store: Store; applied: string[] } {
  const applied = migrate(file);
  const url = `file:${file}`;
  const { client: writer, sql: writing } = connect({ url, timeout: DRIVER_WAIT_MS });
  const { client: reader, sql: reading } = connect({ url, readonly: true });
  attachSql(reader, reading);
  const { write, drained } = queueWrites((work) => transact(writer, writing, work));
  const close = async (): Promise<void> => {
    await drained();
    await reader.$disconnect();
    await writer.$disconnect();
  };
  return {
    store: { dialect: "sqlite", read: reader, write, eraseDeleted: () => eraseDeleted(file), close },
    applied,
  };
}
