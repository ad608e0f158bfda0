import { type ListedRow, listed } from "./listed";
import { sqlOf } from "./sql";
import { readTogether } from "./together";
import type { Prisma, Reader } from "./types";

type Row<Table extends Prisma.ModelName> = Prisma.TypeMap["model"][Table]["payload"]["scalars"];

/**
 * Makes a `findUnique` for a busy path, by these columns. It costs a tenth of Prisma's, and calls made at the same
 * moment share one query. Each caller gets a row of its own.
 */
export function rowFinder<Table extends Prisma.ModelName, Column extends keyof Row<Table> & string>(
  table: Table,
  ...columns: Column[]
): (db: Reader, key: Record<Column, string>) => Promise<Row<Table> | null> {
  const matches = columns.map((name) => `t."${name}" = l."${name}"`).join(" AND ");
  return readTogether(async (db, keys: ListedRow[]) => {
    const sql = sqlOf(db);
    const list = listed(sql, keys);
    const rows = await sql.models<Row<Table> & { n: number }>(
      `SELECT l.n, t.* FROM ${list.table} l CROSS JOIN "${table}" t WHERE ${matches}`,
      [list.value],
    );
    const found = new Map(rows.map(({ n, ...row }) => [n, row as unknown as Row<Table>]));
    return keys.map((_, n) => found.get(n) ?? null);
  });
}
