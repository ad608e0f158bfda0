import { type SqlValue, sqlOf } from "./sql";
import type { Prisma, Tx } from "./types";

const FEW = 2;

interface Rows {
  ArchiveChunk: Prisma.ArchiveChunkCreateManyInput;
  Change: Prisma.ChangeCreateManyInput;
  Compaction: Prisma.CompactionCreateManyInput;
  Delivery: Prisma.DeliveryCreateManyInput;
  HealthSample: Prisma.HealthSampleCreateManyInput;
  LaneTaken: Prisma.LaneTakenCreateManyInput;
  LevelChange: Prisma.LevelChangeCreateManyInput;
  Memory: Prisma.MemoryCreateManyInput;
  Message: Prisma.MessageCreateManyInput;
}

/** As Prisma's SQLite driver writes each kind. Times are compared as text, so their form must be the same. */
function stored(value: unknown): SqlValue {
  if (value instanceof Date) return value.toISOString().replace("Z", "+00:00");
  if (typeof value === "boolean") return Number(value);
  return Array.isArray(value) ? JSON.stringify(value) : ((value ?? null) as SqlValue);
}

/**
 * `createMany` for the busiest tables, on which Prisma spends ten times as long as SQLite. Every row
 * has the same fields, times are `Date`s, and JSON fields are lists.
 */
export async function insertRows<Table extends keyof Rows>(
  tx: Tx,
  table: Table,
  rows: readonly Rows[Table][],
): Promise<void> {
  if (!rows[0]) return;
  const sql = sqlOf(tx);
  if (sql.dialect === "postgres") {
    const model = tx[`${table[0]?.toLowerCase()}${table.slice(1)}` as "change"];
    const data = [...rows] as Rows["Change"][];
    // Prisma compiles each `createMany` anew, which for a few rows costs more than writing them.
    if (rows.length > FEW) await model.createMany({ data });
    else
      for (const row of data)
        await model.create({ data: row, select: { [Object.keys(row)[0] as "id"]: true } });
    return;
  }
  const columns = Object.keys(rows[0]) as (keyof Rows[Table] & string)[];
  const statement = `INSERT INTO "${table}" (${columns.map((name) => `"${name}"`)}) VALUES (${columns.map(() => "?")})`;
  // A rebuilt session can have more rows than a call has room for arguments.
  for (const row of rows)
    await sql.run(
      statement,
      columns.map((name) => stored(row[name])),
    );
}
