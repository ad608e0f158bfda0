import pg from "pg";

const CONNECT_TIMEOUT_MS = 10_000;

export function connectionConfig(connectionString: string): pg.ClientConfig {
  return {
    connectionString,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    fallback_application_name: "watchbill",
    // Without these, a server that vanishes without a word is waited on for hours.
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
}

/** A connection outside the pool. `onLost` hears of its end, which would otherwise end the process. */
export async function connectAlone(
  config: pg.ClientConfig,
  onLost: () => void = () => {},
): Promise<pg.Client> {
  const client = new pg.Client(config);
  client.on("error", onLost).on("end", onLost);
  await client.connect();
  return client;
}

/** Without waiting for a server that may be gone. */
export function hangUp(client: pg.Client | null): void {
  client?.end().catch(() => {});
}
