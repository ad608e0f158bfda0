import type { Sql, SqlValue } from "../sql";
import { type Entry, lexeme, UNPLACED, type WordIndex } from "./entries";

/** Words side by side. With `prefix`, the last may go on. They hold only letters and digits, or are facets. */
export interface Phrase {
  words: readonly string[];
  prefix?: boolean;
}

/** One phrase of each list must occur. */
export type Wanted = readonly (readonly Phrase[])[];

/** A piece of SQL with the values of its placeholders. */
export type Clause = readonly [string, ...SqlValue[]];

export interface Walk {
  index: WordIndex;
  wanted: Wanted;
  /** Ids from the first up to, but without, the second. */
  range: readonly [number, number];
  /** Joined to the entry, `e`, each by a condition in `where`. */
  tables: readonly string[];
  columns: readonly string[];
  where: readonly Clause[];
  limit: number;
}

function ftsPhrase({ words, prefix }: Phrase): string {
  return `"${words.join(" ")}"${prefix ? "*" : ""}`;
}

function tsPhrase({ words, prefix }: Phrase): string {
  const lexemes = words.map((word, n) => `'${lexeme(word)}'${prefix && n === words.length - 1 ? ":*" : ""}`);
  const adjacent = lexemes.join(" <-> ");
  return words.length === 1 ? adjacent : `(${adjacent}) | ('${UNPLACED}' & ${lexemes.join(" & ")})`;
}

function holds({ dialect }: Sql, index: WordIndex, wanted: Wanted): Clause {
  return dialect === "sqlite"
    ? [`"${index}" MATCH ?`, wanted.map((any) => `(${any.map(ftsPhrase).join(" OR ")})`).join(" AND ")]
    : ["i.words @@ ?::tsquery", wanted.map((any) => `(${any.map(tsPhrase).join(" | ")})`).join(" & ")];
}

/** The latest entries that hold the words. It stops at the limit, so a common word costs no more than a rare one. */
export function walk<Extra>(
  sql: Sql,
  { index, wanted, range, tables, columns, where, limit }: Walk,
): Promise<(Entry & Extra)[]> {
  const clauses: Clause[] = [
    holds(sql, index, wanted),
    // FTS5 seeks only to a bound that is an integer, and the driver binds numbers as reals.
    ["i.rowid >= CAST(? AS BIGINT) AND i.rowid < CAST(? AS BIGINT)", ...range],
    [`e."id" = i.rowid`],
    ...where,
  ];
  // Cross joins keep SQLite to this order.
  return sql.all(
    `SELECT ${["e.*", ...columns].join(", ")} FROM ${[`"${index}" i`, `"SearchEntry" e`, ...tables].join(" CROSS JOIN ")}
     WHERE ${clauses.map(([text]) => `(${text})`).join(" AND ")} ORDER BY i.rowid DESC LIMIT ${limit}`,
    clauses.flatMap(([, ...values]) => values),
  );
}
