import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { backgroundSettled } from "@/lib/core/background";
import { asSystem, type Context } from "@/lib/core/context";
import { openRuntime } from "@/lib/core/open-runtime";
import type { Dialect } from "@/lib/db/types";

const POSTGRES = process.env.WATCHBILL_TEST_POSTGRES_URL;

export const DIALECTS: readonly Dialect[] = POSTGRES ? ["sqlite", "postgres"] : ["sqlite"];

async function onServer(sql: string): Promise<void> {
  const client = new pg.Client({ connectionString: POSTGRES });
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** An empty store with a scratch home, removed after `use`. */
export async function withBenchStore<T>(dialect: Dialect, use: (system: Context) => Promise<T>): Promise<T> {
  const home = mkdtempSync(join(tmpdir(), "watchbill-bench-"));
  const database = dialect === "postgres" ? `watchbill_bench_${randomUUID().slice(0, 8)}` : null;
  if (database) await onServer(`CREATE DATABASE ${database}`);
  const url = database ? Object.assign(new URL(POSTGRES ?? ""), { pathname: database }).href : undefined;
  const { runtime } = await openRuntime({ HOME: home, WATCHBILL_DATABASE_URL: url });
  try {
    return await use(asSystem(runtime));
  } finally {
    await backgroundSettled();
    await runtime.store.close();
    if (database) await onServer(`DROP DATABASE ${database} WITH (FORCE)`);
    rmSync(home, { recursive: true, force: true });
  }
}
