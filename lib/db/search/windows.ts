import type { Reader } from "../types";

/** A memory and those around it, in order, by one author in one session. */
export interface Window {
  session: string;
  seqs: number[];
}

function side(comparison: "<" | ">", reach: number): string {
  const order = comparison === "<" ? "DESC" : "ASC";
  // The empty strings keep both planners on the session's index.
  return `(SELECT string_agg(CAST("seq" AS TEXT), ',' ORDER BY "at", "seq") FROM (
    SELECT n."seq", n."at" FROM "Memory" n
    WHERE n."sessionId" = m."sessionId" AND n."at" ${comparison}= m."at"
      AND (n."at" ${comparison} m."at" OR n."seq" ${comparison} m."seq")
      AND n."seatId" || '' = m."seatId" AND n."projectId" || '' = m."projectId"
    ORDER BY n."at" ${order}, n."seq" ${order} LIMIT ${reach}
  ) AS near)`;
}

/** Whoever may read a memory may read its window. A memory without a session is a session of its own. */
export async function findWindows(db: Reader, seqs: readonly number[], reach: number): Promise<Window[]> {
  if (seqs.length === 0) return [];
  const rows = await db.$queryRawUnsafe<{ session: string; seqs: string }[]>(
    `SELECT m."seatId" || coalesce(m."sessionId", m."id") AS session,
       concat_ws(',', ${side("<", reach)}, m."seq", ${side(">", reach)}) AS seqs
     FROM "Memory" m WHERE m."seq" IN (${seqs.join(",")})`,
  );
  return rows.map(({ session, seqs: listed }) => ({ session, seqs: listed.split(",").map(Number) }));
}
