import { setImmediate as breathe } from "node:timers/promises";
import type { Runtime } from "@/lib/core/context";
import { type Sql, sqlOf } from "@/lib/db/sql";
import { rewriteJson } from "../rules/json";
import { type Leak, withPieces } from "./leak";
import { add, type Tally } from "./report";

// The columns are asked of the database, so that a table that is added later is swept too.

interface Column {
  table: string;
  name: string;
  type: string;
  /** Part of a primary or unique key. */
  keyed: number;
}

const COLUMNS = {
  sqlite: `SELECT t.name AS "table", c.name, c.type, (c.pk > 0 OR EXISTS (
      SELECT 1 FROM pragma_index_list(t.name) i, pragma_index_info(i.name) k WHERE i."unique" AND k.name = c.name)) AS keyed
    FROM pragma_table_list t, pragma_table_info(t.name) c
    WHERE t.schema = 'main' AND t.type = 'table' AND NOT t.wr AND c.type IN ('TEXT', 'JSONB')`,
  postgres: `SELECT t.relname::text AS "table", c.attname::text AS name, upper(format_type(c.atttypid, NULL)) AS type,
      (SELECT count(*) FROM pg_index i WHERE i.indrelid = t.oid AND i.indisunique AND c.attnum = ANY (i.indkey)) AS keyed
    FROM pg_class t JOIN pg_attribute c ON c.attrelid = t.oid AND NOT c.attisdropped
    WHERE t.relnamespace = 'public'::regnamespace AND t.relkind = 'r' AND format_type(c.atttypid, NULL) IN ('text', 'jsonb')`,
};

/** Rewriting these would break a link, a credential or a state. */
const NO_TEXT_TABLES = /^(?:_|Setting$|Person$|Change$|Installation$)/;
const NO_TEXT_COLUMNS =
  /Id$|^(?:kind|senderKind|actorKind|state|taskState|role|level|toldLevel|harness|host|dir|checkoutDir|activity|priority|origin|source|part|shelf|space|trigger|confidence|mode|stage|route|routes|action|paths|path)$/;
const JSON_AS_TEXT = ["fold", "readerState", "calls"];

const LABELS: Record<string, string> = {
  Memory: "memories",
  Message: "messages",
  Commitment: "commitments",
  Checkpoint: "checkpoints",
  Recovery: "recoveries",
  Summary: "summaries",
  GithubPost: "GitHub drafts",
};
/** They change with their session's records, which are counted already. */
const UNCOUNTED = ["Session", "Archive", "ArchiveChunk"];

type Found = { row: string; text: string };

function find(sql: Sql, { table, name }: Column, { needles }: Leak): Promise<Found[]> {
  const [row, position] = sql.dialect === "sqlite" ? ["rowid", "instr"] : ["ctid", "strpos"];
  const text = `CAST("${name}" AS TEXT)`;
  const holds = needles.map(() => `${position}(${text}, ?) > 0`).join(" OR ");
  return sql.all(
    `SELECT CAST(${row} AS TEXT) AS "row", ${text} AS "text" FROM "${table}" WHERE ${holds}`,
    needles,
  );
}

function redact(column: Column, text: string, leak: Leak): string {
  if (column.keyed || NO_TEXT_TABLES.test(column.table) || NO_TEXT_COLUMNS.test(column.name)) return text;
  const isJson = column.type === "JSONB" || JSON_AS_TEXT.includes(column.name);
  return isJson ? rewriteJson(text, { value: leak.redact, key: leak.redact }) : leak.redact(text);
}

/** Triggers bring the indexes and the embeddings up to date. */
async function rewrite(sql: Sql, column: Column, leak: Leak): Promise<void> {
  const [value, place] =
    sql.dialect === "sqlite" ? ["?", "rowid = ?"] : [`?::text::${column.type}`, "ctid = ?::text::tid"];
  for (const { row, text } of await find(sql, column, leak)) {
    const redacted = redact(column, text, leak);
    if (redacted !== text)
      await sql.run(`UPDATE "${column.table}" SET "${column.name}" = ${value} WHERE ${place}`, [
        redacted,
        row,
      ]);
  }
}

/** Each with what to look for in it. */
async function textColumns(sql: Sql, leak: Leak): Promise<[Column, Leak][]> {
  const columns = await sql.all<Column>(COLUMNS[sql.dialect]);
  return columns.map((column) => [column, column.table === "Recovery" ? withPieces(leak) : leak]);
}

export async function countInTables(
  { store }: Runtime,
  sought: Leak,
  affected: Tally,
  kept: Tally,
): Promise<void> {
  const sql = sqlOf(store.read);
  const counted = new Set<string>();
  for (const [column, leak] of await textColumns(sql, sought)) {
    const { table, name } = column;
    for (const { row, text } of await find(sql, column, leak)) {
      const redacted = redact(column, text, leak);
      if (table !== "Setting" && leak.forms.some((form) => redacted.includes(form)))
        add(kept, `names or ids (${table}.${name})`, 1);
      if (redacted === text || UNCOUNTED.includes(table) || counted.has(`${table} ${row}`)) continue;
      counted.add(`${table} ${row}`);
      add(affected, LABELS[table] ?? "other rows", 1);
    }
    await breathe();
  }
}

export async function rewriteTables({ store }: Runtime, sought: Leak): Promise<void> {
  const sql = sqlOf(store.read);
  for (const [column, leak] of await textColumns(sql, sought)) {
    const found = await find(sql, column, leak);
    if (found.some(({ text }) => redact(column, text, leak) !== text))
      await store.write((tx) => rewrite(sqlOf(tx), column, leak));
    await breathe();
  }
}
