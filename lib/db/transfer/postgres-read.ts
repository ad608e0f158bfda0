import type pg from "pg";
import { appliedBefore, type Migration } from "../migrations";
import { connectAlone, connectionConfig } from "../postgres-connect";
import { pendingIn, tablesIn } from "../postgres-migrate";
import { nothingToBackUp } from "./refusals";
import { carriedTables, columnType, integerCell, quoted } from "./tables";
import type { Cell, ColumnType, Contents, Piece, Snapshot, Table } from "./types";

const PIECE_SIZE = 1024 * 1024;
const MAX_ROWS = 1000;

/** Each comes as text, so that neither the driver nor this machine's time zone has a say. */
const READERS: Record<ColumnType, { select(column: string): string; cell(text: string): Cell }> = {
  text: { select: (column) => column, cell: (text) => text },
  integer: { select: (column) => `${column}::text`, cell: integerCell },
  real: { select: (column) => `${column}::text`, cell: Number },
  boolean: { select: (column) => `${column}::text`, cell: (text) => text === "true" },
  time: {
    select: (column) => `(extract(epoch FROM ${column}) * 1000)::bigint::text`,
    cell: (text) => new Date(Number(text)).toISOString(),
  },
  // Without PostgreSQL's spaces, since SQLite's triggers compare JSON as text.
  json: { select: (column) => `${column}::text`, cell: (text) => JSON.stringify(JSON.parse(text)) },
  bytes: { select: (column) => `encode(${column}, 'base64')`, cell: (text) => text.replaceAll("\n", "") },
};

export async function connectForTransfer(connectionString: string): Promise<pg.Client> {
  const client = await connectAlone(connectionConfig(connectionString));
  await client.query("SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0");
  return client;
}

/** Refuses another program's database, and a newer one. */
export async function appliedIn(client: pg.Client): Promise<Migration[]> {
  return appliedBefore("postgres", await pendingIn(client));
}

export interface CountedTable extends Table {
  counter?: { column: string; sequence: string };
}

export async function describeTables(
  client: pg.Client,
  migrations: readonly Migration[],
): Promise<CountedTable[]> {
  const { rows } = await client.query<{
    table: string;
    name: string;
    type: string;
    sequence: string | null;
    last: string | null;
  }>(
    `SELECT *, pg_sequence_last_value(sequence::regclass) AS last FROM (
       SELECT c.relname AS "table", a.attname AS name, format_type(a.atttypid, NULL) AS type, a.attnum,
         pg_get_serial_sequence(c.oid::regclass::text, a.attname) AS sequence
       FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
       WHERE c.relnamespace = 'public'::regnamespace AND c.relname = ANY($1) AND a.attnum > 0 AND NOT a.attisdropped
     ) AS columns ORDER BY "table", attnum`,
    [carriedTables(await tablesIn(client), migrations)],
  );
  return [...new Set(rows.map(({ table }) => table))].map((table) => {
    const own = rows.filter((row) => row.table === table);
    const counted = own.find(({ sequence }) => sequence);
    return {
      name: table,
      columns: own.map(({ name, type }) => ({ name, type: columnType(table, name, type) })),
      lastId: counted?.last ? Number(counted.last) : null,
      counter: counted?.sequence ? { column: counted.name, sequence: counted.sequence } : undefined,
    };
  });
}

async function* piecesOf(client: pg.Client, tables: readonly Table[]): AsyncGenerator<Piece> {
  for (const table of tables) {
    const columns = table.columns.map(({ name, type }) => READERS[type].select(quoted(name)));
    await client.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT ${columns} FROM ${quoted(table.name)}`);
    // A row's size varies a thousandfold by table, so each fetch goes by the one before.
    for (let wanted = 16; wanted > 0; ) {
      const fetched = await client.query<(string | null)[]>({
        text: `FETCH ${wanted} FROM backup`,
        rowMode: "array",
      });
      let size = 1;
      const rows = fetched.rows.map((row) =>
        table.columns.map(({ type }, index) => {
          const text = row[index] ?? null;
          size += text?.length ?? 0;
          return text === null ? null : READERS[type].cell(text);
        }),
      );
      yield { table, rows };
      wanted =
        rows.length < wanted ? 0 : Math.min(MAX_ROWS, wanted * 2, Math.ceil((wanted * PIECE_SIZE) / size));
    }
    await client.query("CLOSE backup");
  }
}

/** Inside a transaction. */
export async function contentsOf(client: pg.Client, applied: readonly Migration[]): Promise<Contents> {
  return {
    migrations: applied.map(({ name }) => name),
    pieces: piecesOf(client, await describeTables(client, applied)),
  };
}

export async function snapshotPostgres(url: string): Promise<Snapshot> {
  const client = await connectForTransfer(url);
  try {
    await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    const applied = await appliedIn(client);
    if (applied.length === 0) throw nothingToBackUp({ dialect: "postgres", url });
    return { ...(await contentsOf(client, applied)), close: () => client.end() };
  } catch (error) {
    await client.end();
    throw error;
  }
}
