import type { Store } from "../types";
import { lookupOf, type Part } from "./lookups";
import type { Bind, MemoryScope, Needle, Posting } from "./types";

/** Of a term that is in more memories than this, only the latest are looked up. */
export const MAX_POSTINGS = 2000;

async function postingsIn(
  store: Store,
  needle: Needle,
  part: Part,
  scope: MemoryScope,
  fromSeq: number,
): Promise<Posting[]> {
  const sqlite = store.dialect === "sqlite";
  const values: string[] = [];
  const bind: Bind = (value) => {
    values.push(value);
    return sqlite ? "?" : `$${values.length}`;
  };
  const { from, where, key } = lookupOf(store.dialect, needle, part, bind);
  const conditions = [where, `${key} >= ${fromSeq}`];
  if (scope.projectId !== undefined) conditions.push(`m."projectId" = ${bind(scope.projectId)}`);
  for (const column of ["seatId", "sessionId"] as const) {
    const value = scope[column];
    if (value === undefined) continue;
    // Few of a term's rows pass these, and SQLite can tell which from an index, without reading each row.
    const test = `"${column}" = ${bind(value)}`;
    // Thoughts are few enough that listing a busy seat's rows for each term costs more than reading them.
    const listed = sqlite && !(part === "thought" && column === "seatId");
    conditions.push(listed ? `+${key} IN (SELECT "seq" FROM "Memory" WHERE ${test})` : `m.${test}`);
  }
  // One string, because Prisma is slow to convert thousands of rows.
  const [found] = await store.read.$queryRawUnsafe<{ listed: string | null }[]>(
    `SELECT string_agg('{"seq":' || "seq" || ',"bytes":' || bytes || '}', ',') AS listed FROM (
       SELECT m."seq", octet_length(m."prompt") + octet_length(m."response") AS bytes
       FROM ${from} WHERE ${conditions.join(" AND ")} ORDER BY ${key} DESC LIMIT ${MAX_POSTINGS}
     ) AS postings`,
    ...values,
  );
  const postings: Posting[] = JSON.parse(`[${found?.listed ?? ""}]`);
  return postings.sort(latestFirst);
}

function latestFirst(a: Posting, b: Posting): number {
  return b.seq - a.seq;
}

/** The memories in scope that hold the needle, latest first. Ranking is the caller's, so both databases agree. */
export async function findPostings(store: Store, needle: Needle, scope: MemoryScope): Promise<Posting[]> {
  const { thoughtsOf, seatId = thoughtsOf } = scope;
  const shared = await postingsIn(store, needle, "shared", scope, 0);
  if (seatId === null || seatId !== thoughtsOf) return shared;

  const own = await postingsIn(
    store,
    needle,
    "thought",
    { ...scope, seatId },
    shared[MAX_POSTINGS - 1]?.seq ?? 0,
  );
  if (own.length === 0) return shared;
  const distinct = new Map([...shared, ...own].map((posting) => [posting.seq, posting]));
  return [...distinct.values()].sort(latestFirst).slice(0, MAX_POSTINGS);
}
