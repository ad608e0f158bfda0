import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { WatchbillError } from "@/lib/core/errors";
import { PACKAGE_ROOT } from "@/lib/core/package-root";
import type { Dialect } from "./types";

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

/** Prisma's own bookkeeping table, so that its CLI agrees on what has been applied. */
export const HISTORY_TABLE = "_prisma_migrations";

export function historyTableSql(timestamp: string): string {
  return `CREATE TABLE IF NOT EXISTS "${HISTORY_TABLE}" (
    "id" VARCHAR(36) PRIMARY KEY NOT NULL,
    "checksum" VARCHAR(64) NOT NULL,
    "finished_at" ${timestamp},
    "migration_name" VARCHAR(255) NOT NULL,
    "logs" TEXT,
    "rolled_back_at" ${timestamp},
    "started_at" ${timestamp} NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "applied_steps_count" INTEGER NOT NULL DEFAULT 0
  )`;
}

export function historyInsertSql(placeholders: string): string {
  return `INSERT INTO "${HISTORY_TABLE}" ("id", "checksum", "migration_name", "finished_at", "applied_steps_count")
    VALUES (${placeholders}, CURRENT_TIMESTAMP, 1)`;
}

export function readMigrations(dialect: Dialect): Migration[] {
  const root = join(PACKAGE_ROOT, "prisma", "migrations", dialect);
  return readdirSync(root)
    .filter((name) => /^\d{4}_/.test(name))
    .sort()
    .map((name) => {
      const sql = readFileSync(join(root, name, "migration.sql"), "utf8");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    });
}

/** Refuses a database that another program, or a later Watchbill, has written. */
export function pendingMigrations(dialect: Dialect, tables: string[], applied: string[]): Migration[] {
  const known = readMigrations(dialect);
  const isKnown = (name: string): boolean => known.some((migration) => migration.name === name);
  const others = tables.filter((table) => table !== HISTORY_TABLE);
  if (!applied.some(isKnown) && others.length + applied.length > 0) {
    throw new WatchbillError(
      "conflict",
      `The database holds another program's tables (${(others.length ? others : tables).slice(0, 3).join(", ")}) and was left untouched. Point WATCHBILL_DATABASE_URL at an empty database.`,
    );
  }
  const newer = applied.find((name) => !isKnown(name));
  if (newer) {
    throw new WatchbillError(
      "conflict",
      `The database was migrated by a newer Watchbill (${newer}) and was left untouched. Upgrade Watchbill.`,
    );
  }
  return known.filter((migration) => !applied.includes(migration.name));
}

export function appliedBefore(dialect: Dialect, pending: readonly Migration[]): Migration[] {
  return readMigrations(dialect).filter(({ name }) => !pending.some((migration) => migration.name === name));
}

/** Those of the given names, and the rest. */
export function splitMigrations(dialect: Dialect, names: readonly string[]): [Migration[], Migration[]] {
  const later = readMigrations(dialect).filter(({ name }) => !names.includes(name));
  return [appliedBefore(dialect, later), later];
}
