import type { Dialect, Store } from "../types";
import type { Bind, MemoryScope, Needle, Posting } from "./types";

/** Of a term that is in more memories than this, only the latest are looked up. */
export const MAX_POSTINGS = 2000;

type Part = "shared" | "thought";

/** `from` names the Memory table `m`, and `order` is whichever column lets the scan stop at the limit. */
type Lookup = (text: string, part: Part, bind: Bind) => { from: string; where: string; order: string };

const IN_TABLE = { from: `"Memory" m`, order: `m."seq"` };

const PHRASE: Record<Dialect, Lookup> = {
  sqlite: (text, part, bind) => ({
    // A cross join makes SQLite walk the term's rows, not the whole project's.
    from: `"MemoryIndex" i CROSS JOIN "Memory" m ON m."seq" = i.rowid`,
    where: `"MemoryIndex" MATCH ${bind(`${part}: "${text.replaceAll('"', '""')}"`)}`,
    order: "i.rowid",
  }),
  postgres: (text, part, bind) => ({
    ...IN_TABLE,
    where: `m."seq" IN (SELECT "seq" FROM "MemoryIndex" WHERE "thought" = ${part === "thought"}
      AND "words" @@ phraseto_tsquery('watchbill', watchbill_words(${bind(text)})))`,
  }),
};

function substringLookup(position: string): Lookup {
  return (text, part, bind) => {
    const columns = part === "thought" ? ["thought"] : ["prompt", "response", "files"];
    const tests = columns.map((column) => `${position}(CAST(m."${column}" AS TEXT), ${bind(text)}) > 0`);
    return { ...IN_TABLE, where: `(${tests.join(" OR ")})` };
  };
}

const SUBSTRING: Record<Dialect, Lookup> = {
  sqlite: substringLookup("instr"),
  postgres: substringLookup("strpos"),
};

const JOIN_TEXT: Record<Dialect, string> = { sqlite: "group_concat", postgres: "string_agg" };

async function postingsIn(store: Store, needle: Needle, part: Part, scope: MemoryScope): Promise<Posting[]> {
  const values: string[] = [];
  const bind: Bind = (value) => {
    values.push(value);
    return store.dialect === "sqlite" ? "?" : `$${values.length}`;
  };
  const { from, where, order } =
    "words" in needle
      ? PHRASE[store.dialect](needle.words.join(" "), part, bind)
      : SUBSTRING[store.dialect](needle.substring, part, bind);
  const bounds = (["projectId", "seatId", "sessionId"] as const).flatMap((column) => {
    const value = scope[column];
    return value === undefined ? [] : `m."${column}" = ${bind(value)}`;
  });
  // One string crosses Prisma several times faster than two thousand rows.
  const [found] = await store.read.$queryRawUnsafe<{ pairs: string | null }[]>(
    `SELECT ${JOIN_TEXT[store.dialect]}('[' || "seq" || ',' || bytes || ']', ',') AS pairs FROM (
       SELECT m."seq", octet_length(m."prompt") + octet_length(m."response") AS bytes
       FROM ${from} WHERE ${[where, ...bounds].join(" AND ")} ORDER BY ${order} DESC LIMIT ${MAX_POSTINGS}
     ) AS postings`,
    ...values,
  );
  const pairs: [number, number][] = JSON.parse(`[${found?.pairs ?? ""}]`);
  return pairs.map(([seq, bytes]) => ({ seq, bytes }));
}

/** The memories in scope that hold the needle, latest first. Ranking is the caller's, so both databases agree. */
export async function findPostings(store: Store, needle: Needle, scope: MemoryScope): Promise<Posting[]> {
  const { thoughtsOf, seatId = thoughtsOf } = scope;
  const shared = await postingsIn(store, needle, "shared", scope);
  const own =
    seatId && seatId === thoughtsOf ? await postingsIn(store, needle, "thought", { ...scope, seatId }) : [];
  const distinct = new Map([...shared, ...own].map((posting) => [posting.seq, posting]));
  return [...distinct.values()].sort((a, b) => b.seq - a.seq).slice(0, MAX_POSTINGS);
}
