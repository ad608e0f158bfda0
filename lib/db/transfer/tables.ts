import { WatchbillError } from "@/lib/core/errors";
import type { Migration } from "../migrations";
import type { Cell, ColumnType, Table } from "./types";

/** The word indexes, with FTS5's own tables. They differ by dialect, and are drawn again from the rows. */
const DERIVED = /^(Search(Session|Entry|Block|Queue|Talk|Work|Memory|Mail)|Memory(Index|Characters))(_\w+)?$/;

/** As either dialect declares them. */
const TYPES: [RegExp, ColumnType][] = [
  [/^text$/i, "text"],
  [/^(integer|bigint)$/i, "integer"],
  [/^(real|double precision)$/i, "real"],
  [/^boolean$/i, "boolean"],
  [/^(datetime|timestamp without time zone)$/i, "time"],
  [/^jsonb$/i, "json"],
  [/^(blob|bytea)$/i, "bytes"],
];

/** A server that has only been started leaves tokens of its own and a set-up link. Any setting takes a person or another token. */
export const holdsDataSql = `SELECT 1 FROM "Person" UNION ALL SELECT 1 FROM "Seat" UNION ALL SELECT 1 FROM "Message"
  UNION ALL SELECT 1 FROM "Token" WHERE "createdBy" <> 'watchbill' LIMIT 1`;

/** Memories and mail are queued for the index by triggers, as they are inserted. */
export const queueSessionsSql = `INSERT INTO "SearchSession" ("sessionId", "shelf")
  SELECT s."id", s."seatId" FROM "Session" s JOIN "Archive" a ON a."sessionId" = s."id"
  WHERE s."id" NOT IN (SELECT "sessionId" FROM "SearchSession") ORDER BY s."lastActivityAt"`;

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Somebody may keep a table of their own beside ours. */
export function ownTables(tables: readonly string[], migrations: readonly Migration[]): string[] {
  return tables.filter((name) => migrations.some(({ sql }) => sql.includes(`TABLE ${quoted(name)}`)));
}

export function carriedTables(tables: readonly string[], migrations: readonly Migration[]): string[] {
  return ownTables(tables, migrations)
    .filter((name) => !DERIVED.test(name))
    .sort();
}

export function columnType(table: string, column: string, declared: string): ColumnType {
  const type = TYPES.find(([pattern]) => pattern.test(declared))?.[1];
  if (type) return type;
  throw new WatchbillError("conflict", `A backup cannot hold ${table}.${column}, whose type is ${declared}.`);
}

/** As text where a JSON reader would round it. */
export function integerCell(value: bigint | number | string): Cell {
  return Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER ? Number(value) : String(value);
}

function shapeOf({ columns }: Table): string {
  return String(columns.map(({ name, type }) => `${name} ${type}`).sort());
}

/** Checks off the tables that arrive against those that the database has, so no name from a file reaches SQL unchecked. */
export function expectTables(own: readonly Table[]): { arrived(table: Table): void; finish(): void } {
  const awaited = new Map(own.map((table) => [table.name, shapeOf(table)]));
  const refuse = (name: string): never => {
    const message = `The backup's table ${JSON.stringify(name)} is missing, or is not as its migrations make it. Nothing was changed.`;
    throw new WatchbillError("invalid_input", message);
  };
  return {
    arrived(table) {
      if (awaited.get(table.name) !== shapeOf(table)) refuse(table.name);
      awaited.delete(table.name);
    },
    finish() {
      for (const name of awaited.keys()) refuse(name);
    },
  };
}
