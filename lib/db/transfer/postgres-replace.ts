import { mkdir, rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { messageOf } from "@/lib/core/errors";
import { copyStem, newCopyPath, pruneCopies } from "../copies";
import type { Location } from "../location";
import { HISTORY_TABLE, type Migration, splitMigrations } from "../migrations";
import { applyMigrations, firstColumn, TAKE_WRITE_LOCK, tablesIn } from "../postgres-migrate";
import { appliedIn, connectForTransfer, contentsOf, describeTables } from "./postgres-read";
import { insertPiece } from "./postgres-rows";
import { inUse, wouldOverwrite } from "./refusals";
import { expectTables, holdsDataSql, ownTables, queueSessionsSql, quoted } from "./tables";
import type { Piece, Replaced, Replacement, Table } from "./types";

/** A connection that was just closed is listed for a moment longer. */
const LOOKS = 10;
const LOOK_MS = 100;

/** Another role's sessions, such as a monitor's, are no reason to refuse. */
const OTHER_SESSIONS = `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
  AND (usename = current_user AND backend_type = 'client backend' OR application_name LIKE 'watchbill%')`;

const DROP_ROUTINES = `SELECT format('DROP FUNCTION %s CASCADE', oid::regprocedure) FROM pg_proc
    WHERE pronamespace = 'public'::regnamespace AND proname LIKE 'watchbill%'
  UNION ALL SELECT format('DROP TEXT SEARCH CONFIGURATION %I', cfgname) FROM pg_ts_config
    WHERE cfgnamespace = 'public'::regnamespace AND cfgname LIKE 'watchbill%'
  UNION ALL SELECT format('DROP TEXT SEARCH DICTIONARY %I', dictname) FROM pg_ts_dict
    WHERE dictnamespace = 'public'::regnamespace AND dictname LIKE 'watchbill%'`;

const FOREIGN_KEYS = `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS lift,
    format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(k.oid)) AS impose
  FROM pg_constraint k JOIN pg_class c ON c.oid = conrelid
  WHERE contype = 'f' AND connamespace = 'public'::regnamespace AND c.relname = ANY($1)`;

async function isShared(client: pg.Client): Promise<boolean> {
  for (let look = 0; look < LOOKS; look++) {
    if ((await firstColumn(client, OTHER_SESSIONS)).length === 0) return false;
    await sleep(LOOK_MS);
  }
  return true;
}

/** Not the schema itself, which may be another role's and hold its grants and extensions. */
async function dropOwn(client: pg.Client, applied: readonly Migration[]): Promise<void> {
  const tables = [HISTORY_TABLE, ...ownTables(await tablesIn(client), applied)];
  await client.query(`DROP TABLE IF EXISTS ${tables.map(quoted)} CASCADE`);
  for (const statement of await firstColumn(client, DROP_ROUTINES)) await client.query(statement);
}

/** Foreign keys run in circles, so they are lifted meanwhile, and checked as they are put back. */
async function load(
  client: pg.Client,
  own: readonly Migration[],
  pieces: AsyncIterable<Piece>,
): Promise<number> {
  const tables = await describeTables(client, own);
  const expected = expectTables(tables);
  const keys = await client.query<{ lift: string; impose: string }>(FOREIGN_KEYS, [
    tables.map(({ name }) => name),
  ]);
  await client.query(keys.rows.map(({ lift }) => lift).join(";"));
  const arrived = new Map<string, Table>();
  let altered = 0;
  for await (const piece of pieces) {
    const { table } = piece;
    if (arrived.get(table.name) !== table) {
      expected.arrived(table);
      arrived.set(table.name, table);
      // A migration may have put rows there, which the contents have too.
      await client.query(`DELETE FROM ${quoted(table.name)}`);
    }
    altered += await insertPiece(client, piece).catch((cause: unknown) => {
      throw new Error(`in the table ${table.name}, ${messageOf(cause)}`, { cause });
    });
  }
  expected.finish();
  await client.query(keys.rows.map(({ impose }) => impose).join(";"));
  for (const { name, counter } of tables) {
    if (!counter) continue;
    const last = `greatest(max(${quoted(counter.column)}), $2::bigint, 0)`;
    const values = [counter.sequence, arrived.get(name)?.lastId];
    await client.query(`SELECT setval($1, greatest(${last}, 1), ${last} > 0) FROM ${quoted(name)}`, values);
  }
  return altered;
}

/** One transaction, from the first table dropped to the last migration. */
export async function replacePostgres(
  url: string,
  { contents, force, home, saveCopy }: Replacement,
): Promise<Replaced> {
  const location: Location = { dialect: "postgres", url };
  const [own, later] = splitMigrations("postgres", contents.migrations);
  const stem = copyStem(location, home);
  const client = await connectForTransfer(url);
  let safetyCopy: string | null = null;
  let committing = false;
  try {
    if (await isShared(client)) throw inUse(location);
    // A server that starts meanwhile waits for the lock.
    await client.query(`BEGIN; SELECT ${TAKE_WRITE_LOCK}`);
    const applied = await appliedIn(client);
    if (applied.length > 0 && (await firstColumn(client, holdsDataSql)).length > 0) {
      if (!force) throw wouldOverwrite(location);
      await mkdir(home, { recursive: true, mode: 0o700 });
      safetyCopy = `${newCopyPath(stem, "restore")}.jsonl.gz`;
      await saveCopy(await contentsOf(client, applied), safetyCopy);
    }
    await dropOwn(client, applied);
    await applyMigrations(client, own);
    const valuesAltered = await load(client, own, contents.pieces);
    await applyMigrations(client, later);
    await client.query(queueSessionsSql);
    await client.query(`ANALYZE ${ownTables(await tablesIn(client), [...own, ...later]).map(quoted)}`);
    committing = true;
    await client.query("COMMIT");
    pruneCopies(stem, "restore");
    return { safetyCopy, migrationsApplied: later.map(({ name }) => name), valuesAltered };
  } finally {
    // A commit whose answer was lost may still have happened.
    if (safetyCopy && !committing) await rm(safetyCopy, { force: true });
    await client.end();
  }
}
