import { inGroups } from "./row-groups";
import { type Sql, type SqlValue, sqlOf } from "./sql";
import type { Prisma, Tx } from "./types";

interface SearchRows {
  SearchBlock: { id: number; text: Uint8Array };
  SearchSession: { key: number; items: number; whole: number; forkOf: string | null; calls: string };
}

type Rows = SearchRows & {
  [Table in Prisma.ModelName]: Extract<
    Prisma.TypeMap["model"][Table]["operations"]["createMany"]["args"]["data"],
    unknown[]
  >[number];
};
type Column<Table extends keyof Rows> = keyof Rows[Table] & string;

/** Keeps a statement's one value to a size that both ends handle quickly. */
const ROWS_AT_ONCE = 1000;

/** As Prisma's SQLite driver writes each kind. Times are compared as text, so their form must be the same. */
function sqliteCell(value: unknown): SqlValue {
  if (typeof value === "boolean") return Number(value);
  if (typeof value !== "object" || value === null || value instanceof Uint8Array)
    return (value ?? null) as SqlValue;
  return value instanceof Date ? value.toISOString().replace("Z", "+00:00") : JSON.stringify(value);
}

function postgresCell(value: unknown): unknown {
  if (typeof value === "string") return value.toWellFormed();
  if (!(value instanceof Uint8Array)) return value;
  return `\\x${Buffer.from(value.buffer, value.byteOffset, value.length).toString("hex")}`;
}

type Row = Record<string, unknown>;

const sqliteCells = (columns: readonly string[], row: object): SqlValue[] =>
  columns.map((name) => sqliteCell((row as Row)[name]));

/** PostgreSQL is quickest with one list in JSON. */
async function runWithRecords(
  sql: Sql,
  statement: string,
  columns: readonly string[],
  all: readonly object[],
): Promise<void> {
  for (let from = 0; from < all.length; from += ROWS_AT_ONCE) {
    const records = (all.slice(from, from + ROWS_AT_ONCE) as Row[]).map((row) =>
      Object.fromEntries(columns.map((name) => [name, postgresCell(row[name])])),
    );
    await sql.run(statement, [JSON.stringify(records)]);
  }
}

const quoted = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(", ");
const recordsOf = (table: string): string => `json_populate_recordset(NULL::"${table}", ?::json)`;

/**
 * `createMany` for the busiest tables, on which Prisma spends ten times as long as the database. Every row has the same
 * fields, times are `Date`s, and JSON fields are lists or objects. With `replacing`, a row takes the place of one with that key.
 */
export async function insertRows<Table extends keyof Rows>(
  tx: Tx,
  table: Table,
  rows: readonly Rows[Table][],
  replacing?: readonly Column<Table>[],
): Promise<void> {
  if (!rows[0]) return;
  const sql = sqlOf(tx);
  const columns = Object.keys(rows[0]);
  const others = columns.filter((name) => !replacing?.includes(name as Column<Table>));
  const replace = replacing
    ? ` ON CONFLICT (${quoted(replacing)}) DO UPDATE SET ${others.map((name) => `"${name}" = excluded."${name}"`)}`
    : "";
  const insert = `INSERT INTO "${table}" (${quoted(columns)})`;
  if (sql.dialect === "postgres")
    return runWithRecords(
      sql,
      `${insert} SELECT ${quoted(columns)} FROM ${recordsOf(table)}${replace}`,
      columns,
      rows,
    );
  const places = `(${columns.map(() => "?")})`;
  for (const some of inGroups(rows)) {
    const cells = some.flatMap((row) => sqliteCells(columns, row));
    await sql.run(`${insert} VALUES ${some.map(() => places)}${replace}`, cells);
  }
}

/** Gives each row that `key` names its other fields, which are as for `insertRows`. No key may come twice. */
export async function updateRows<Table extends keyof Rows>(
  tx: Tx,
  table: Table,
  key: Column<Table>,
  rows: readonly Partial<Rows[Table]>[],
): Promise<void> {
  if (!rows[0]) return;
  const sql = sqlOf(tx);
  const columns = Object.keys(rows[0]).filter((name) => name !== key);
  if (sql.dialect === "postgres") {
    const statement = `UPDATE "${table}" t SET ${columns.map((name) => `"${name}" = r."${name}"`)}
      FROM (SELECT * FROM ${recordsOf(table)} LIMIT ${rows.length}) r WHERE t."${key}" = r."${key}"`;
    return runWithRecords(sql, statement, [...columns, key], rows);
  }
  const statement = `UPDATE "${table}" SET ${columns.map((name) => `"${name}" = ?`)} WHERE "${key}" = ?`;
  for (const row of rows) await sql.run(statement, sqliteCells([...columns, key], row));
}
