import { updateRows } from "../insert";
import { listed } from "../listed";
import type { Sql } from "../sql";
import type { Tx } from "../types";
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

/** In the order of the ids. */
export async function findAllIndexed(
  sql: Sql,
  sessionIds: readonly string[],
): Promise<(IndexedSession | null)[]> {
  if (sessionIds.length === 0) return [];
  const list = listed(
    sql,
    sessionIds.map((id) => ({ id })),
  );
  const rows = await sql.all<IndexedSession>(
    `SELECT s.* FROM ${list.table} l CROSS JOIN "SearchSession" s WHERE s."sessionId" = l."id"`,
    [list.value],
  );
  const found = new Map(rows.map((row) => [row.sessionId, row]));
  return sessionIds.map((id) => found.get(id) ?? null);
}

export async function findIndexed(sql: Sql, sessionId: string): Promise<IndexedSession | null> {
  return (await findAllIndexed(sql, [sessionId]))[0] ?? null;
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

export function saveIndexed(tx: Tx, sessions: readonly IndexedSession[]): Promise<void> {
  const rows = sessions.map(({ key, items, whole, forkOf, calls }) => ({ key, items, whole, forkOf, calls }));
  return updateRows(tx, "SearchSession", "key", rows);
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
