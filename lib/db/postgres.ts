import { randomUUID } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "./generated/postgres/client";
import type { PrismaClient as SqliteClient } from "./generated/sqlite/client";
import { HISTORY_TABLE, historyInsertSql, historyTableSql, pendingMigrations } from "./migrations";
import type { Store } from "./types";
import { queueWrites, TRANSACTION_LIMITS } from "./write-queue";

/** Held by every write, so the change log's ids are in commit order and both databases behave alike. */
const TAKE_WRITE_LOCK = "SELECT pg_advisory_xact_lock(4747)";
const CONNECT_TIMEOUT_MS = 10_000;

async function migrate(connectionString: string): Promise<string[]> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  const names = async (sql: string): Promise<string[]> =>
    (await client.query<{ name: string }>(sql)).rows.map((row) => row.name);
  await client.connect();
  try {
    await client.query(`BEGIN; ${TAKE_WRITE_LOCK}`);
    const tables = await names("SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'");
    const applied = tables.includes(HISTORY_TABLE)
      ? await names(`SELECT migration_name AS name FROM ${HISTORY_TABLE}`)
      : [];
    const pending = pendingMigrations("postgres", tables, applied);
    await client.query(historyTableSql("TIMESTAMPTZ"));
    for (const { name, sql, checksum } of pending) {
      await client.query(sql);
      await client.query(historyInsertSql("$1, $2, $3"), [randomUUID(), checksum, name]);
    }
    await client.query("COMMIT");
    return pending.map(({ name }) => name);
  } finally {
    await client.end();
  }
}

export async function openPostgres(connectionString: string): Promise<{ store: Store; applied: string[] }> {
  const applied = await migrate(connectionString);
  const adapter = new PrismaPg({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  const client = new PrismaClient({ adapter }) as unknown as SqliteClient;
  const { write, drained } = queueWrites((work) =>
    client.$transaction(async (tx) => {
      await tx.$executeRawUnsafe(TAKE_WRITE_LOCK);
      return work(tx);
    }, TRANSACTION_LIMITS),
  );
  const close = async (): Promise<void> => {
    await drained();
    await client.$disconnect();
  };
  return {
    store: { dialect: "postgres", read: client, write, eraseDeleted: async () => {}, close },
    applied,
  };
}
