import { randomUUID } from "node:crypto";
import type pg from "pg";
import {
  HISTORY_TABLE,
  historyInsertSql,
  historyTableSql,
  type Migration,
  pendingMigrations,
} from "./migrations";
import { connectAlone, connectionConfig } from "./postgres-connect";

/** Held by every write, so the change log's ids are in commit order and both databases behave alike. */
export const TAKE_WRITE_LOCK = "pg_advisory_xact_lock(4747)";

export async function firstColumn(client: pg.Client, text: string): Promise<string[]> {
  return (await client.query<[string]>({ text, rowMode: "array" })).rows.map(([value]) => value);
}

export function tablesIn(client: pg.Client): Promise<string[]> {
  return firstColumn(client, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
}

export async function pendingIn(client: pg.Client): Promise<Migration[]> {
  const tables = await tablesIn(client);
  const applied = tables.includes(HISTORY_TABLE)
    ? await firstColumn(client, `SELECT migration_name FROM ${HISTORY_TABLE}`)
    : [];
  return pendingMigrations("postgres", tables, applied);
}

export async function applyMigrations(client: pg.Client, migrations: readonly Migration[]): Promise<void> {
  await client.query(historyTableSql("TIMESTAMPTZ"));
  for (const { name, sql, checksum } of migrations) {
    await client.query(sql);
    await client.query(historyInsertSql("$1, $2, $3"), [randomUUID(), checksum, name]);
  }
}

/** Returns the names of the migrations that it applied. */
export async function migrate(connectionString: string): Promise<string[]> {
  const client = await connectAlone(connectionConfig(connectionString));
  try {
    await client.query(`BEGIN; SELECT ${TAKE_WRITE_LOCK}`);
    const pending = await pendingIn(client);
    await applyMigrations(client, pending);
    await client.query("COMMIT");
    return pending.map(({ name }) => name);
  } finally {
    await client.end();
  }
}
