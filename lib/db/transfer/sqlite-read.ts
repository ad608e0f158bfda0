import { existsSync } from "node:fs";
import type Database from "better-sqlite3";
import { appliedBefore, type Migration } from "../migrations";
import { openUntouched, pendingIn, tablesIn } from "../sqlite-migrate";
import { nothingToBackUp } from "./refusals";
import { carriedTables, columnType, integerCell, quoted } from "./tables";
import type { Cell, ColumnType, Piece, Snapshot, Table } from "./types";

type Stored = string | number | bigint | Buffer;

const PIECE_SIZE = 256 * 1024;

const CELL_OF: Record<ColumnType, (value: Stored) => Cell> = {
  text: String,
  integer: (value) => integerCell(value as bigint),
  real: Number,
  boolean: (value) => Number(value) !== 0,
  time: (value) => new Date(typeof value === "string" ? value : Number(value)).toISOString(),
  // The column's affinity makes a number of JSON that is one.
  json: String,
  bytes: (value) => (value as Buffer).toString("base64"),
};

export function describeTables(database: Database.Database, migrations: readonly Migration[]): Table[] {
  const columnsOf = database.prepare<[string], { name: string; type: string }>(
    "SELECT name, type FROM pragma_table_info(?)",
  );
  const counter = database
    .prepare<[string], number>("SELECT seq FROM sqlite_sequence WHERE name = ?")
    .pluck();
  return carriedTables(tablesIn(database), migrations).map((table) => ({
    name: table,
    columns: columnsOf.all(table).map(({ name, type }) => ({ name, type: columnType(table, name, type) })),
    lastId: counter.get(table) ?? null,
  }));
}

async function* piecesOf(database: Database.Database, tables: readonly Table[]): AsyncGenerator<Piece> {
  for (const table of tables) {
    const select = `SELECT ${table.columns.map(({ name }) => quoted(name))} FROM ${quoted(table.name)}`;
    let rows: Cell[][] = [];
    let size = 0;
    for (const stored of database.prepare<[], (Stored | null)[]>(select).raw().safeIntegers().iterate()) {
      const row = table.columns.map(({ type }, index) => {
        const value = stored[index] ?? null;
        return value === null ? null : CELL_OF[type](value);
      });
      rows.push(row);
      for (const cell of row) size += typeof cell === "string" ? cell.length + 8 : 8;
      if (size < PIECE_SIZE) continue;
      yield { table, rows };
      [rows, size] = [[], 0];
    }
    yield { table, rows };
  }
}

/** One read transaction, which under a write-ahead log keeps no writer waiting. */
export function snapshotSqlite(file: string): Snapshot {
  if (!existsSync(file)) throw nothingToBackUp({ dialect: "sqlite", file });
  const database = openUntouched(file);
  try {
    database.exec("BEGIN");
    const applied = appliedBefore("sqlite", pendingIn(database));
    if (applied.length === 0) throw nothingToBackUp({ dialect: "sqlite", file });
    const pieces = piecesOf(database, describeTables(database, applied));
    return {
      migrations: applied.map(({ name }) => name),
      pieces,
      // The driver refuses to close while a statement is being read.
      close: () => pieces.return(undefined).then(() => void database.close()),
    };
  } catch (error) {
    database.close();
    throw error;
  }
}
