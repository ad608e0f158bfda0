import { copyFileSync, existsSync, linkSync, realpathSync, renameSync, rmSync } from "node:fs";
import Database from "better-sqlite3";
import { draftPath, newCopyPath, pruneCopies } from "../copies";
import { splitMigrations } from "../migrations";
import { claimSoleUse, createPrivately } from "../sole-use";
import { applyMigrations, holdsData, openUntouched, pendingIn } from "../sqlite-migrate";
import { inUse, wouldOverwrite } from "./refusals";
import { describeTables } from "./sqlite-read";
import { expectTables, queueSessionsSql, quoted } from "./tables";
import type { Cell, ColumnType, Contents, Replaced, Replacement, Table } from "./types";

/** Long enough for a command that is just ending. */
const LOCK_PATIENCE_MS = 1000;

/** As Prisma's driver writes each kind. Times are compared as text, so their form must be the same. */
const STORED: Record<ColumnType, (cell: Cell) => unknown> = {
  text: (cell) => cell,
  integer: (cell) => (typeof cell === "string" ? BigInt(cell) : cell),
  real: (cell) => cell,
  boolean: Number,
  time: (cell) => String(cell).replace("Z", "+00:00"),
  json: (cell) => cell,
  bytes: (cell) => Buffer.from(String(cell), "base64"),
};

function beginTable(database: Database.Database, { name, columns, lastId }: Table): Database.Statement {
  if (lastId !== null) {
    database.prepare("DELETE FROM sqlite_sequence WHERE name = ?").run(name);
    database.prepare("INSERT INTO sqlite_sequence VALUES (?, ?)").run(name, BigInt(lastId));
  }
  // A migration may have put rows there, which the contents have too.
  database.exec(`DELETE FROM ${quoted(name)}`);
  const names = columns.map((column) => quoted(column.name));
  return database.prepare(`INSERT INTO ${quoted(name)} (${names}) VALUES (${names.map(() => "?")})`);
}

/** Makes a whole new database, and returns the migrations that came after the contents' own. */
async function build(file: string, { migrations, pieces }: Contents): Promise<string[]> {
  const [own, later] = splitMigrations("sqlite", migrations);
  createPrivately(file);
  const database = new Database(file);
  try {
    // Foreign keys run in circles, so they are checked at the end.
    database.exec(
      "PRAGMA foreign_keys = OFF; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = FULL; BEGIN",
    );
    applyMigrations(database, own);
    const expected = expectTables(describeTables(database, own));
    let current: { table: Table; insert: Database.Statement } | undefined;
    for await (const { table, rows } of pieces) {
      if (current?.table !== table) {
        expected.arrived(table);
        current = { table, insert: beginTable(database, table) };
      }
      for (const row of rows) {
        current.insert.run(
          table.columns.map(({ type }, at) => (row[at] === null ? null : STORED[type](row[at] ?? null))),
        );
      }
    }
    expected.finish();
    const orphan = database.prepare<[], { table: string; parent: string }>("PRAGMA foreign_key_check").get();
    if (orphan) throw new Error(`a row of ${orphan.table} names one of ${orphan.parent} that is not there`);
    applyMigrations(database, later);
    database.exec(`${queueSessionsSql}; COMMIT; PRAGMA journal_mode = WAL`);
    return later.map(({ name }) => name);
  } finally {
    database.close();
  }
}

/** Keeps every other connection out until it is released. A damaged file can be neither locked nor judged. */
function seize(file: string): { state: "empty" | "filled" | "damaged"; release(): void } {
  let database: Database.Database | undefined;
  try {
    database = openUntouched(file);
    pendingIn(database);
    database.close();
    database = new Database(file, { timeout: LOCK_PATIENCE_MS });
    database.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK");
    return { state: holdsData(database) ? "filled" : "empty", release: () => database?.close() };
  } catch (error) {
    database?.close();
    const code = String((error as { code?: string }).code);
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return { state: "damaged", release() {} };
    throw code.startsWith("SQLITE_BUSY") ? inUse({ dialect: "sqlite", file }) : error;
  }
}

/** A second name takes no room, and leaves no moment without a database. */
function setAside(file: string, copy: string): void {
  try {
    linkSync(file, copy);
  } catch {
    copyFileSync(file, copy);
  }
  if (existsSync(`${file}-wal`)) renameSync(`${file}-wal`, `${copy}-wal`);
}

/** The new database is made beside the old one, and takes its name in one step. */
async function swap(file: string, { contents, force }: Replacement): Promise<Replaced> {
  const draft = draftPath(file, "restore");
  const { state, release } = seize(file);
  try {
    if (state !== "empty" && !force) {
      throw wouldOverwrite({ dialect: "sqlite", file }, state === "damaged" ? "cannot be read" : undefined);
    }
    rmSync(draft, { force: true });
    const migrationsApplied = await build(draft, contents);
    release();
    const safetyCopy = state === "empty" ? null : newCopyPath(file, "restore");
    if (safetyCopy) setAside(file, safetyCopy);
    for (const suffix of ["-wal", "-shm", "-journal"]) rmSync(file + suffix, { force: true });
    renameSync(draft, file);
    pruneCopies(file, "restore");
    return { safetyCopy, migrationsApplied, valuesAltered: 0 };
  } finally {
    release();
    rmSync(draft, { force: true });
  }
}

export async function replaceSqlite(file: string, replacement: Replacement): Promise<Replaced> {
  const claim = await claimSoleUse(
    { dialect: "sqlite", file },
    "a restore",
    "Stop it first. Nothing was changed.",
  );
  return swap(realpathSync(file), replacement).finally(claim.release);
}
