import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openStore } from "@/lib/db/open";
import { DATABASE_PREFIX, queryPostgres } from "./postgres";

export const onPostgres = process.env.WATCHBILL_TEST_DIALECT === "postgres";
const SERVER = process.env.WATCHBILL_TEST_POSTGRES_URL!;

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "watchbill-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** It is dropped when the run ends. */
async function createOnPostgres() {
  const url = new URL(SERVER);
  const name = DATABASE_PREFIX + randomUUID().slice(0, 8);
  await queryPostgres(SERVER, `CREATE DATABASE ${name}`);
  url.pathname = name;
  return url.href;
}

/** A database of this run's dialect, without any table. */
export async function emptyDatabase() {
  return onPostgres ? createOnPostgres() : `file:${join(scratchFolder(), "watchbill.db")}`;
}

const DELETE_ALL_ROWS = `DO $$ BEGIN
  PERFORM pg_terminate_backend(pid, 5000) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend';
  EXECUTE (SELECT 'TRUNCATE ' || string_agg(format('%I', tablename), ', ') || ' CASCADE' FROM pg_tables
    WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'
      AND (tablename = 'Setting' OR pg_relation_size(format('%I.%I', schemaname, tablename)) > 0));
  PERFORM setval(format('%I', sequencename), 1, false) FROM pg_sequences;
END $$`;

const spare: string[] = [];
let migratedSqlite: Buffer | undefined;

/** A database without rows, which may be migrated already: making a new one costs more than most tests. */
export async function blankDatabase() {
  if (onPostgres) {
    const used = spare.pop();
    if (used) await queryPostgres(used, DELETE_ALL_ROWS);
    const url = used ?? (await createOnPostgres());
    onTestFinished(() => void spare.push(url));
    return url;
  }
  const file = join(scratchFolder(), "watchbill.db");
  if (migratedSqlite) writeFileSync(file, migratedSqlite, { mode: 0o600 });
  else {
    await (await openStore({ dialect: "sqlite", file })).store.close();
    migratedSqlite = readFileSync(file);
  }
  return `file:${file}`;
}
