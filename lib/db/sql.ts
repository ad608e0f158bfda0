import type Database from "better-sqlite3";
import { processWide } from "@/lib/core/process-wide";
import type { Dialect, Reader, Tx } from "./types";

export type SqlValue = string | number | Uint8Array | null;

/** Statements with `?` placeholders, for work on which Prisma would spend more time than the database. */
export interface Sql {
  dialect: Dialect;
  all<Row>(statement: string, values?: readonly SqlValue[]): Promise<Row[]>;
  /** As `all`, with a table's times, JSON, booleans and large integers as Prisma gives them. */
  models<Row>(statement: string, values: readonly SqlValue[]): Promise<Row[]>;
  /** Runs it once for each list of values. */
  run(statement: string, ...lists: readonly (readonly SqlValue[])[]): Promise<void>;
}

const MAX_PREPARED = 200;

const connections = processWide("connections", () => new WeakMap<object, Sql>());

/** By a column's declared type. SQLite stores JSON that is a number as one. */
const DECODERS: Readonly<Record<string, (stored: string | number) => unknown>> = {
  BIGINT: BigInt,
  BOOLEAN: Boolean,
  DATETIME: (stored) => new Date(stored),
  JSONB: (stored) => JSON.parse(String(stored)),
};

type Decoding = [column: string, decode: (stored: string | number) => unknown];
const decodings = new WeakMap<Database.Statement, Decoding[]>();

function decodedRows(statement: Database.Statement, values: readonly SqlValue[]): unknown[] {
  const rows = statement.all(values) as Record<string, unknown>[];
  const columns =
    decodings.get(statement) ??
    statement.columns().flatMap(({ name, type }): Decoding[] => {
      const decode = DECODERS[type ?? ""];
      return decode ? [[name, decode]] : [];
    });
  decodings.set(statement, columns);
  for (const row of rows) {
    for (const [name, decode] of columns) if (row[name] !== null) row[name] = decode(row[name] as string);
  }
  return rows;
}

/** `connection` gives the driver's own, on which Prisma runs its statements and transactions too. */
export function sqliteSql(connection: () => Promise<Database.Database>): Sql {
  const prepared = new Map<string, Database.Statement>();
  async function prepare(text: string): Promise<Database.Statement> {
    const database = await connection();
    const known = prepared.get(text);
    if (known?.database === database) return known;
    if (prepared.size >= MAX_PREPARED) prepared.clear();
    const statement = database.prepare(text).safeIntegers(false);
    prepared.set(text, statement);
    return statement;
  }
  return {
    dialect: "sqlite",
    all: async <Row>(text: string, values: readonly SqlValue[] = []) =>
      (await prepare(text)).all(values) as Row[],
    models: async <Row>(text: string, values: readonly SqlValue[]) =>
      decodedRows(await prepare(text), values) as Row[],
    async run(text, ...lists) {
      const statement = await prepare(text);
      for (const values of lists) statement.run(values);
    },
  };
}

export function attachSql(client: object, sql: Sql): void {
  connections.set(client, sql);
}

function numbered(statement: string): string {
  let count = 0;
  return statement.replaceAll("?", () => `$${++count}`);
}

function withNumbers(row: Record<string, unknown>): unknown {
  for (const [name, value] of Object.entries(row)) if (typeof value === "bigint") row[name] = Number(value);
  return row;
}

/** Only a transaction's can write. */
export function sqlOf(db: Reader): Sql {
  return (
    connections.get(db) ?? {
      dialect: "postgres",
      async all<Row>(statement: string, values: readonly SqlValue[] = []) {
        const rows = await db.$queryRawUnsafe<Record<string, unknown>[]>(numbered(statement), ...values);
        return rows.map(withNumbers) as Row[];
      },
      models: <Row>(statement: string, values: readonly SqlValue[]) =>
        db.$queryRawUnsafe<Row[]>(numbered(statement), ...values),
      async run(statement, ...lists) {
        for (const values of lists) await (db as Tx).$executeRawUnsafe(numbered(statement), ...values);
      },
    }
  );
}
