import { PrismaPg } from "@prisma/adapter-pg";
import { attendPostgres } from "./attendance";
import { createBell } from "./bell";
import { PrismaClient } from "./generated/postgres/client";
import type { PrismaClient as SqliteClient } from "./generated/sqlite/client";
import { connectionConfig } from "./postgres-connect";
import { hearPostgres, NOTIFY } from "./postgres-listen";
import { migrate, TAKE_WRITE_LOCK } from "./postgres-migrate";
import { postgresSize } from "./size";
import type { Store } from "./types";
import { LOCK_PATIENCE_MS, queueWrites, TRANSACTION_LIMITS } from "./write-queue";

/**
 * One statement, so that a write costs no more round trips. The wait's limit holds for the rest of the transaction
 * too, in which a table may be locked. The other limit takes the lock from a server that has been cut off.
 */
const BEGIN_WRITE = `SELECT set_config('lock_timeout', $1, true),
  set_config('idle_in_transaction_session_timeout', '${TRANSACTION_LIMITS.timeout}', true),
  ${TAKE_WRITE_LOCK}, ${NOTIFY}`;
/** Longer than an idle server's rests, since connecting costs more than all else that it does. */
const KEEP_IDLE_MS = 90_000;

export async function openPostgres(connectionString: string): Promise<{ store: Store; applied: string[] }> {
  const applied = await migrate(connectionString);
  const config = connectionConfig(connectionString);
  const adapter = new PrismaPg({
    ...config,
    idleTimeoutMillis: KEEP_IDLE_MS,
    // Reads that waited for a locked table would soon hold every connection.
    onConnect: (connection) => connection.query(`SET lock_timeout = ${LOCK_PATIENCE_MS}`),
  });
  const client = new PrismaClient({ adapter }) as unknown as SqliteClient;
  const { write, drained } = queueWrites((work, patienceMs) =>
    client.$transaction(async (tx) => {
      await tx.$executeRawUnsafe(BEGIN_WRITE, String(patienceMs));
      return work(tx);
    }, TRANSACTION_LIMITS),
  );
  const notify = async (): Promise<unknown> => client.$executeRawUnsafe(`SELECT ${NOTIFY}`);
  const bell = createBell(connectionString, hearPostgres(config, notify));
  const close = async (): Promise<void> => {
    await drained();
    bell.close();
    await client.$disconnect();
  };
  return {
    store: {
      dialect: "postgres",
      size: postgresSize(client),
      read: client,
      write: bell.ringing(write),
      listen: bell.listen,
      attend: (badge, onLost) => attendPostgres(config, badge, onLost),
      eraseDeleted: async () => {},
      close,
    },
    applied,
  };
}
