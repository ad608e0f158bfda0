import type { Sql } from "../sql";

export interface IndexBacklog {
  /** By the queue's `source`, how many wait and the lowest `ref`. */
  queued: { source: number; count: number; first: number }[];
  sessions: number;
  /** The unfinished session that was queued first. */
  firstSessionId: string | null;
}

export async function readIndexBacklog(sql: Sql): Promise<IndexBacklog> {
  const unfinished = `FROM "SearchSession" WHERE "whole" = 0`;
  const [row] = await sql.all<{ count: number; first: string | null }>(
    `SELECT (SELECT count(*) ${unfinished}) AS count, (SELECT "sessionId" ${unfinished} ORDER BY "key" LIMIT 1) AS first`,
  );
  return {
    queued: await sql.all(
      `SELECT "source", count(*) AS count, min("ref") AS first FROM "SearchQueue" GROUP BY "source"`,
    ),
    sessions: row?.count ?? 0,
    firstSessionId: row?.first ?? null,
  };
}
