import type { Sql } from "../sql";

const INDEXES = ["SearchTalk", "SearchWork", "SearchMemory", "SearchMail"] as const;
export type WordIndex = (typeof INDEXES)[number];

/** What an entry's `ref` is the key of. The triggers use the same numbers. */
export const SOURCE = { session: 0, memory: 1, mail: 2 } as const;

/** A row of "SearchEntry". */
export interface Entry {
  id: number;
  shift: number;
  source: number;
  ref: number;
  part: string;
  item: number | null;
  tool: string | null;
  digest: number | null;
  record: number | null;
  block: number | null;
  start: number | null;
  bytes: number | null;
}

export interface WordedEntry {
  entry: Entry;
  index: WordIndex;
  /** Folded text, in which any ASCII character but a letter or a digit separates words. */
  words: string;
}

/** PostgreSQL refuses a word of 2 KB. */
const MAX_WORD = 200;
/** What a tsvector holds: positions up to the first, and so many of them for each word. */
const MAX_POSITION = 16_000;
const MAX_REPEATS = 250;
/** Marks a text that is past those limits, and is indexed without positions. */
export const UNPLACED = "§§";
const WORD = /[a-z0-9\x80-\uffff]+/g;
const COLUMNS = "id shift source ref part item tool digest record block start bytes".split(
  " ",
) as (keyof Entry)[];

export function wordsIn(folded: string): string[] {
  return folded.toLowerCase().match(WORD) ?? [];
}

export function lexeme(word: string): string {
  return word.length > MAX_WORD ? word.slice(0, MAX_WORD).toWellFormed() : word;
}

/** Rows `(n, value)` of a JSON list of whole numbers, counted from 0. */
function listed({ dialect }: Sql): string {
  return dialect === "sqlite"
    ? "(SELECT key AS n, value FROM json_each(?))"
    : "(SELECT n - 1 AS n, value::bigint FROM json_array_elements_text(?::json) WITH ORDINALITY AS t (value, n))";
}

/** For each time, a free id at it or just after. Those of one time keep their order. */
export async function freeIds(sql: Sql, times: readonly number[]): Promise<number[]> {
  const ids = [...times];
  const order = [...ids.keys()].sort((a, b) => (ids[a] ?? 0) - (ids[b] ?? 0));
  for (let span = 0; ; span = span * 2 + 1) {
    let last = -1;
    for (const n of order) ids[n] = last = Math.max(ids[n] ?? 0, last + 1);
    const taken = await sql.all<{ n: number; last: number }>(
      `SELECT l.n, (SELECT max("id") FROM "SearchEntry" WHERE "id" BETWEEN l.value AND l.value + ${span}) AS last
       FROM ${listed(sql)} l CROSS JOIN "SearchEntry" e WHERE e."id" = l.value`,
      [JSON.stringify(ids)],
    );
    if (taken.length === 0) return ids;
    for (const { n, last } of taken) ids[n] = last + 1;
  }
}

async function insertOnSqlite(sql: Sql, rows: readonly WordedEntry[]): Promise<void> {
  const insert = `INSERT INTO "SearchEntry" (${COLUMNS}) VALUES (${COLUMNS.map(() => "?")})`;
  await sql.run(insert, ...rows.map(({ entry }) => COLUMNS.map((column) => entry[column])));
  for (const name of INDEXES) {
    const values = rows.filter(({ index }) => index === name).map(({ entry, words }) => [entry.id, words]);
    if (values.length > 0) await sql.run(`INSERT INTO "${name}" (rowid, words) VALUES (?, ?)`, ...values);
  }
}

function vectorOf(folded: string): string {
  const words = wordsIn(folded).map(lexeme);
  const places = new Map<string, number[]>();
  let placed = words.length <= MAX_POSITION;
  for (const [index, word] of words.entries()) {
    const known = places.get(word);
    if (!known) places.set(word, [index + 1]);
    else if (known.push(index + 1) > MAX_REPEATS) placed = false;
  }
  return (placed ? [...places].map(([word, at]) => `${word}:${at}`) : [UNPLACED, ...places.keys()]).join(" ");
}

async function insertOnPostgres(sql: Sql, rows: readonly WordedEntry[]): Promise<void> {
  await sql.run(
    `INSERT INTO "SearchEntry" SELECT * FROM json_populate_recordset(NULL::"SearchEntry", ?::json)`,
    [JSON.stringify(rows.map(({ entry }) => entry))],
  );
  for (const name of INDEXES) {
    const lines = rows
      .filter(({ index }) => index === name)
      .map(({ entry, words }) => `${entry.id}=${vectorOf(words)}`);
    if (lines.length === 0) continue;
    await sql.run(
      `INSERT INTO "${name}" SELECT split_part(line, '=', 1)::bigint, split_part(line, '=', 2)::tsvector
       FROM unnest(string_to_array(?, ';')) AS line`,
      [lines.join(";")],
    );
  }
}

export async function insertEntries(sql: Sql, rows: readonly WordedEntry[]): Promise<void> {
  if (rows.length === 0) return;
  // FTS5 writes a segment each time that a rowid is lower than the one before.
  const ordered = rows.toSorted((a, b) => a.entry.id - b.entry.id);
  await (sql.dialect === "sqlite" ? insertOnSqlite(sql, ordered) : insertOnPostgres(sql, ordered));
}

export async function deleteSessionEntries(sql: Sql, key: number): Promise<void> {
  const own = `FROM "SearchEntry" WHERE "source" = ${SOURCE.session} AND "ref" = ?`;
  for (const index of ["SearchTalk", "SearchWork"]) {
    await sql.run(`DELETE FROM "${index}" WHERE rowid IN (SELECT "id" ${own})`, [key]);
  }
  await sql.run(`DELETE FROM "SearchBlock" WHERE "id" IN (SELECT "block" ${own})`, [key]);
  await sql.run(`DELETE ${own}`, [key]);
}
