import { sqlOf } from "./sql";
import type { Reader } from "./types";

/** Shared by every running server, with its badge as the second key. */
export const PRESENCE_LOCK = 4749;

/** All of them but that of the connection which asks. */
export const PRESENT = `SELECT pid AS id, objid::int AS badge FROM pg_locks
  WHERE locktype = 'advisory' AND classid = ${PRESENCE_LOCK} AND objsubid = 2 AND pid <> pg_backend_pid()
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;

/** The servers running on a PostgreSQL database. On SQLite it is zero. */
export async function countServers(db: Reader): Promise<number> {
  const sql = sqlOf(db);
  return sql.dialect === "postgres" ? (await sql.all(PRESENT)).length : 0;
}

export async function hasReplicas(db: Reader): Promise<boolean> {
  return (await countServers(db)) > 1;
}
