import type { Sql } from "../sql";
import { deleteSessionEntries } from "./entries";

/** A row of "SearchSession". */
export interface IndexedSession {
  key: number;
  sessionId: string;
  shelf: string;
  items: number;
  whole: number;
  forkOf: string | null;
  calls: string;
}

export async function findIndexed(sql: Sql, sessionId: string): Promise<IndexedSession | null> {
  const [row] = await sql.all<IndexedSession>(`SELECT * FROM "SearchSession" WHERE "sessionId" = ?`, [
    sessionId,
  ]);
  return row ?? null;
}

export async function createIndexed(
  sql: Sql,
  session: { id: string; seatId: string },
): Promise<IndexedSession> {
  const [row] = await sql.all<IndexedSession>(
    `INSERT INTO "SearchSession" ("sessionId", "shelf") VALUES (?, ?) RETURNING *`,
    [session.id, session.seatId],
  );
  return row as IndexedSession;
}

export function saveIndexed(sql: Sql, { key, items, whole, forkOf, calls }: IndexedSession): Promise<void> {
  return sql.run(
    `UPDATE "SearchSession" SET "items" = ?, "whole" = ?, "forkOf" = ?, "calls" = ? WHERE "key" = ?`,
    [items, whole, forkOf, calls, key],
  );
}

export async function deleteIndexed(sql: Sql, sessionId: string): Promise<void> {
  const row = await findIndexed(sql, sessionId);
  if (!row) return;
  await deleteSessionEntries(sql, row.key);
  await sql.run(`DELETE FROM "SearchSession" WHERE "key" = ?`, [row.key]);
}

/** The most recently active first. */
export async function unfinishedSessions(sql: Sql): Promise<string[]> {
  const rows = await sql.all<{ sessionId: string }>(
    `SELECT "sessionId" FROM "SearchSession" WHERE "whole" = 0 ORDER BY "key" DESC`,
  );
  return rows.map(({ sessionId }) => sessionId);
}
