import type pg from "pg";
import { connectAlone, hangUp } from "./postgres-connect";
import { PRESENCE_LOCK, PRESENT } from "./servers";
import type { Attendance, Roll } from "./types";

const LEAD_LOCK = 4748;
/** PostgreSQL drops a server that has been silent for this long, and its locks with it. */
const LEASE_MS = 15_000;
/** With the pause between two calls it stays under the lease, so a server that is cut off gives up first. */
const ANSWER_WITHIN_MS = 8000;

/**
 * The locks belong to a transaction that stays open, since a pooler keeps only that on one connection.
 * It reads no table and holds no snapshot, so it holds up neither migrations nor vacuuming.
 */
export function attendPostgres(config: pg.ClientConfig, badge: number, onLost: () => void): Attendance {
  let client: pg.Client | null = null;

  function leave(): void {
    const leaving = client;
    client = null;
    hangUp(leaving);
  }

  async function arrive(): Promise<pg.Client> {
    let own: pg.Client | undefined;
    own = await connectAlone({ ...config, query_timeout: ANSWER_WITHIN_MS }, () => {
      if (client !== own) return;
      leave();
      onLost();
    });
    client = own;
    await own.query(`BEGIN ISOLATION LEVEL READ COMMITTED;
      SET LOCAL idle_in_transaction_session_timeout = ${LEASE_MS};
      SELECT pg_advisory_xact_lock_shared(${PRESENCE_LOCK}, ${badge})`);
    return own;
  }

  async function callRoll(wouldLead: boolean): Promise<Roll> {
    try {
      const leading = wouldLead ? `pg_try_advisory_xact_lock(${LEAD_LOCK})` : "false";
      const { rows } = await (client ?? (await arrive())).query<Roll>(
        `SELECT ${leading} AS leading, (SELECT coalesce(json_agg(o), '[]') FROM (${PRESENT}) AS o) AS others`,
      );
      return rows[0] as Roll;
    } catch (error) {
      leave();
      throw error;
    }
  }

  return { callRoll, leave };
}
