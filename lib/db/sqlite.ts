import { setTimeout as sleep } from "node:timers/promises";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type Database from "better-sqlite3";
import { refusalIn } from "@/lib/core/store-refusal";
import { createBell } from "./bell";
import { PrismaClient } from "./generated/sqlite/client";
import { sqliteSize } from "./size";
import { attachSql, type Sql, sqliteSql } from "./sql";
import { eraseDeleted } from "./sqlite-erase";
import { hearSqlite } from "./sqlite-listen";
import { migrate } from "./sqlite-migrate";
import type { Store, Tx } from "./types";
import { queueWrites, TRANSACTION_LIMITS } from "./write-queue";

/** A busy writer leaves the lock free only for moments. One that has held it this long is not just busy. */
const EAGER_FOR_MS = 2_000;
const EAGER_PAUSE_MS = 2;
const LATER_PAUSE_MS = 20;
const LONGEST_COUNTED_MS = 250;
/** 16 MB. At SQLite's 4 MB, an import copies and syncs the same index pages after nearly every batch. */
const CHECKPOINT_PAGES = 4000;

interface Connection {
  client: PrismaClient;
  /** Plain statements on the same connection. */
  sql: Sql;
  driver(): Promise<Database.Database>;
}

function connect(config: ConstructorParameters<typeof PrismaBetterSqlite3>[0]): Connection {
  const adapter = new PrismaBetterSqlite3(config);
  const open = adapter.connect.bind(adapter);
  let connection: Database.Database | undefined;
  adapter.connect = async () => {
    const opened = await open();
    connection = (opened as unknown as { client: Database.Database }).client;
    if (!config.readonly) connection.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
    return opened;
  };
  const client = new PrismaClient({ adapter });
  const driver = async (): Promise<Database.Database> => {
    if (!connection?.open) await client.$connect();
    return connection as Database.Database;
  };
  return { client, sql: sqliteSql(driver), driver };
}

function isFree(database: Database.Database): boolean {
  try {
    database.exec("BEGIN IMMEDIATE; ROLLBACK");
    return true;
  } catch (error) {
    if (refusalIn(error) === "locked") return false;
    throw error;
  }
}

/** The driver would block the event loop while it waited for a lock, so the waiting is done here. */
async function transact<T>(
  { client, sql, driver }: Connection,
  work: (tx: Tx) => Promise<T>,
  patienceMs: number,
): Promise<T> {
  let [waitedMs, lookedAt] = [0, performance.now()];
  /** While this thread was busy with other work, as at start, the lock may have been free. */
  const waited = (): number => {
    const now = performance.now();
    waitedMs += Math.min(now - lookedAt, LONGEST_COUNTED_MS);
    lookedAt = now;
    return waitedMs;
  };
  for (;;) {
    let locked = false;
    try {
      return await client.$transaction(async (tx) => {
        // Prisma's BEGIN is deferred. This empty write takes the lock before anything is read.
        await tx.$executeRaw`DELETE FROM "Setting" WHERE 0`;
        locked = true;
        attachSql(tx, sql);
        return work(tx);
      }, TRANSACTION_LIMITS);
    } catch (error) {
      const database = await driver();
      // Prisma leaves a failed commit open, and could then never begin another transaction.
      if (database.inTransaction) database.exec("ROLLBACK");
      if (locked || refusalIn(error) !== "locked" || waited() >= patienceMs) throw error;
      do await sleep(waited() < EAGER_FOR_MS ? EAGER_PAUSE_MS : LATER_PAUSE_MS);
      while (waited() < patienceMs && !isFree(database));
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
  const writer = connect({ url, timeout: 0 });
  const { client: reader, sql: reading } = connect({ url, readonly: true });
  attachSql(reader, reading);
  const { write, drained } = queueWrites((work, patienceMs) => transact(writer, work, patienceMs));
  const bell = createBell(file, hearSqlite(file));
  const close = async (): Promise<void> => {
    await drained();
    bell.close();
    await reader.$disconnect();
    await writer.client.$disconnect();
  };
  return {
    store: {
      dialect: "sqlite",
      size: sqliteSize(file),
      read: reader,
      write: bell.ringing(write),
      listen: bell.listen,
      eraseDeleted: () => eraseDeleted(file),
      close,
    },
    applied,
  };
}
