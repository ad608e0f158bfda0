import type pg from "pg";
import { storable } from "@/lib/core/text";
import { quoted } from "./tables";
import type { Cell, ColumnType, Piece } from "./types";

/** NUL, or half a character, as JSON escapes them. SQLite stores both, and PostgreSQL neither. */
const SUSPECT_ESCAPE = /\\u(0000|d[89a-f])/i;

const FROM_TEXT: Record<ColumnType, (value: string) => string> = {
  text: (value) => value,
  integer: (value) => `${value}::numeric`,
  real: (value) => `${value}::float8`,
  boolean: (value) => `${value}::boolean`,
  time: (value) => `to_timestamp(${value}::numeric / 1000) AT TIME ZONE 'UTC'`,
  json: (value) => `${value}::jsonb`,
  bytes: (value) => `decode(${value}, 'base64')`,
};

function storableJson(json: string): string {
  if (!SUSPECT_ESCAPE.test(json)) return json;
  // Escapes are taken in order, so that an escaped backslash and a whole pair are passed over.
  return json.replace(/\\(?:ud[89ab]..\\ud[c-f]..|(u0000|ud[89a-f]..)|.)/gi, (whole, bad) =>
    bad ? "\uFFFD" : whole,
  );
}

function storableCell(type: ColumnType, cell: Cell): Cell {
  if (typeof cell !== "string") return cell;
  if (type === "text") return storable(cell);
  return type === "json" ? storableJson(cell) : cell;
}

/** Returns how many values had to be altered. */
export async function insertPiece(client: pg.Client, { table, rows }: Piece): Promise<number> {
  let altered = 0;
  const lists = table.columns.map(({ type }, index) =>
    rows.map(({ [index]: given = null }) => {
      const cell = storableCell(type, given);
      if (cell !== given) altered++;
      return type === "time" && cell !== null ? Date.parse(String(cell)) : cell;
    }),
  );
  await client.query(
    `INSERT INTO ${quoted(table.name)} (${table.columns.map(({ name }) => quoted(name))})
     SELECT ${table.columns.map(({ type }, index) => FROM_TEXT[type](`c${index}`))}
     FROM unnest(${lists.map((_, index) => `$${index + 1}::text[]`)}) AS given (${lists.map((_, index) => `c${index}`)})`,
    lists,
  );
  return altered;
}
