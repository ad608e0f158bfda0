import type { Sql } from "../sql";

export interface Queued {
  source: number;
  ref: number;
}

/** Mail first, and of each source the latest. */
export function queued(sql: Sql, limit: number): Promise<Queued[]> {
  return sql.all(`SELECT * FROM "SearchQueue" ORDER BY "source" DESC, "ref" DESC LIMIT ${limit}`);
}

export async function dequeue(sql: Sql, rows: readonly Queued[]): Promise<void> {
  for (const source of new Set(rows.map((row) => row.source))) {
    const first = Math.min(...rows.filter((row) => row.source === source).map(({ ref }) => ref));
    await sql.run(`DELETE FROM "SearchQueue" WHERE "source" = ? AND "ref" >= ?`, [source, first]);
  }
}

/** Those of the harnesses' ids whose transcripts the index covers. */
export async function archivedAmong(sql: Sql, externalIds: readonly string[]): Promise<Set<string>> {
  if (externalIds.length === 0) return new Set();
  const rows = await sql.all<{ externalId: string }>(
    `SELECT s."externalId" FROM "Session" s JOIN "SearchSession" x ON x."sessionId" = s."id"
     WHERE s."externalId" IN (${externalIds.map(() => "?")})`,
    externalIds,
  );
  return new Set(rows.map(({ externalId }) => externalId));
}
