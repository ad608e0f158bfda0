import type { Sql } from "./sql";

export type ListedRow = Readonly<Record<string, string | number>>;

/**
 * Rows as a table in a statement, so that one statement serves them all. `table` has their fields and `n`, which counts
 * from 0, and takes `value` for its one placeholder. Put it first in a CROSS JOIN. There must be at least one row.
 */
export function listed({ dialect }: Sql, rows: readonly ListedRow[]): { table: string; value: string } {
  const fields = Object.entries(rows[0] ?? {});
  const cells = rows.map((row) =>
    Object.values(row).map((cell) => (typeof cell === "string" ? cell.toWellFormed() : cell)),
  );
  const columns = fields.map(([name, first], place) => {
    const cast = dialect === "postgres" && typeof first === "number" ? "::bigint" : "";
    return `(value->>${place})${cast} AS "${name}"`;
  });
  // The limit tells PostgreSQL's planner how few they are.
  const table =
    dialect === "sqlite"
      ? `(SELECT key AS n, ${columns} FROM json_each(?))`
      : `(SELECT n::int - 1 AS n, ${columns} FROM json_array_elements(?::json) WITH ORDINALITY AS t (value, n) LIMIT ${rows.length})`;
  return { table, value: JSON.stringify(cells) };
}
