import pg from "pg";

/** Names one run's databases, so that two runs can share a server. Workers inherit the variable. */
process.env.WATCHBILL_TEST_RUN ??= String(process.pid);
export const DATABASE_PREFIX = `watchbill_test_${process.env.WATCHBILL_TEST_RUN}_`;

export async function queryPostgres(connectionString: string, sql: string) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

/** Vitest calls it when the run ends. */
export async function teardown() {
  const server = process.env.WATCHBILL_TEST_POSTGRES_URL!;
  const { rows } = await queryPostgres(
    server,
    `SELECT datname FROM pg_database WHERE starts_with(datname, '${DATABASE_PREFIX}')`,
  );
  for (const { datname } of rows) await queryPostgres(server, `DROP DATABASE ${datname} WITH (FORCE)`);
}
