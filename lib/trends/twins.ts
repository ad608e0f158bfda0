import { sqlOf } from "@/lib/db/sql";
import type { Reader } from "@/lib/db/types";

const IDS_AT_ONCE = 500;

/** Leaves out the rows that a fork has copied from a session that had them first. */
export async function withoutCopies<Row extends { id: number }>(
  db: Reader,
  table: "Compaction" | "LevelChange",
  rows: readonly Row[],
): Promise<Row[]> {
  const copies = new Set<number>();
  for (let from = 0; from < rows.length; from += IDS_AT_ONCE) {
    const ids = rows.slice(from, from + IDS_AT_ONCE).map(({ id }) => id);
    const found = await sqlOf(db).all<{ id: number }>(
      `SELECT own."id" FROM "${table}" own CROSS JOIN "${table}" other CROSS JOIN "Session" s CROSS JOIN "Session" holder
       WHERE own."id" IN (${ids.map(() => "?")}) AND other."twinId" = own."twinId" AND s."id" = own."sessionId" AND holder."id" = other."sessionId"
         AND (other."at", holder."role", holder."startedAt", holder."externalId") < (own."at", s."role", s."startedAt", s."externalId")
         AND other."sessionId" <> own."sessionId"`,
      ids,
    );
    for (const { id } of found) copies.add(id);
  }
  return rows.filter(({ id }) => !copies.has(id));
}
