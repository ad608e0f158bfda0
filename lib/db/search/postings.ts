import type { Dialect, Store } from "../types";
import type { Bind, MemoryScope, Needle, Posting } from "./types";

/** A term in more memories than this says little, and only the latest of them are ranked. */
const MAX_POSTINGS = 2000;

type Condition = (text: string, thoughtsOf: string | null, bind: Bind) => string;

const HAS_PHRASE: Record<Dialect, Condition> = {
  sqlite(text, thoughtsOf, bind) {
    const inColumn = (column: string): string =>
      `m."seq" IN (SELECT rowid FROM "MemoryIndex" WHERE "MemoryIndex" MATCH ${bind(`${column}: "${text.replaceAll('"', '""')}"`)})`;
    return `(${inColumn("shared")} OR (${inColumn("thought")} AND m."seatId" = ${bind(thoughtsOf)}))`;
  },
  postgres: (text, thoughtsOf, bind) => `EXISTS (
    SELECT 1 FROM "MemoryIndex" i
    WHERE i."seq" = m."seq" AND i."words" @@ phraseto_tsquery('watchbill', watchbill_words(${bind(text)}))
      AND (NOT i."thought" OR m."seatId" = ${bind(thoughtsOf)}))`,
};

function hasSubstring(position: string): Condition {
  return (text, thoughtsOf, bind) => {
    const inColumn = (column: string): string =>
      `${position}(CAST(m."${column}" AS TEXT), ${bind(text)}) > 0`;
    const shared = ["prompt", "response", "files"].map(inColumn).join(" OR ");
    return `(${shared} OR (m."seatId" = ${bind(thoughtsOf)} AND ${inColumn("thought")}))`;
  };
}

const HAS_SUBSTRING: Record<Dialect, Condition> = {
  sqlite: hasSubstring("instr"),
  postgres: hasSubstring("strpos"),
};

/** The memories in scope that hold the needle, latest first. Ranking is the caller's, so both databases agree. */
export async function findPostings(store: Store, needle: Needle, scope: MemoryScope): Promise<Posting[]> {
  const values: (string | null)[] = [];
  const bind: Bind = (value) => {
    values.push(value);
    return store.dialect === "sqlite" ? "?" : `$${values.length}`;
  };
  const conditions = [
    "words" in needle
      ? HAS_PHRASE[store.dialect](needle.words.join(" "), scope.thoughtsOf, bind)
      : HAS_SUBSTRING[store.dialect](needle.substring, scope.thoughtsOf, bind),
  ];
  // The unary plus keeps SQLite from walking a whole project's rows instead of the term's.
  const table = store.dialect === "sqlite" && "words" in needle ? "+m" : "m";
  for (const column of ["projectId", "seatId", "sessionId"] as const) {
    const value = scope[column];
    if (value !== undefined) conditions.push(`${table}."${column}" = ${bind(value)}`);
  }
  const rows = await store.read.$queryRawUnsafe<Record<keyof Posting, number | bigint>[]>(
    `SELECT m."seq", octet_length(m."prompt") + octet_length(m."response") AS bytes
     FROM "Memory" m WHERE ${conditions.join(" AND ")} ORDER BY m."seq" DESC LIMIT ${MAX_POSTINGS}`,
    ...values,
  );
  return rows.map(({ seq, bytes }) => ({ seq: Number(seq), bytes: Number(bytes) }));
}
