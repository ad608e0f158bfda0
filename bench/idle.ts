import { spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DATABASE_PREFIX, queryPostgres, teardown } from "@/tests/support/postgres";
import { startServer } from "@/tests/support/server";
import { command, FILES, visit, writeTranscripts } from "./idle/scene";
import { type Usage, watchUsage } from "./idle/usage";
import type { Result } from "./result";

const TARGET = { cpu: 1, megabytes: 350 };
const MINUTE_MS = 60_000;
/** The first start sums up and indexes what was imported, and is over when a stretch takes less than this. */
const QUIET = { cpu: 5, forMs: 5000 };
/** The files are imported once, and each database is restored from that. */
const BACKUP = "imported.backup";
const BARE_SERVER = "require('node:http').createServer().listen(0, '127.0.0.1')";

const POSTGRES = process.env.WATCHBILL_TEST_POSTGRES_URL;

async function newDatabase(server: string): Promise<string> {
  const url = new URL(server);
  url.pathname = `${DATABASE_PREFIX}idle`;
  await queryPostgres(server, `CREATE DATABASE ${DATABASE_PREFIX}idle`);
  return url.href;
}

async function measure(watched: string, home: string, env: Record<string, string>): Promise<Usage> {
  await command(["restore", join(dirname(home), BACKUP)], home, env);
  const server = await startServer({ home, env, args: ["--watch", watched] });
  try {
    while ((await watchUsage(server.pid, QUIET.forMs)).cpu > QUIET.cpu);
    await visit(server);
    await sleep(MINUTE_MS);
    return await watchUsage(server.pid, MINUTE_MS);
  } finally {
    await server.stop();
  }
}

/** The whole `serve` process, a minute after a person's visit. PostgreSQL's own processes are not counted. */
export async function benchIdle(): Promise<Result[]> {
  if (process.platform !== "linux") return [{ name: "an idle server", measured: "measured on Linux only" }];
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-bench-")));
  const bare = spawn(process.execPath, ["-e", BARE_SERVER]);
  try {
    const watched = join(folder, "transcripts");
    writeTranscripts(watched);
    await command(["import", watched], folder);
    await command(["backup", BACKUP], folder);
    const databases: Record<string, Record<string, string>> = {
      SQLite: {},
      ...(POSTGRES && { PostgreSQL: { WATCHBILL_DATABASE_URL: await newDatabase(POSTGRES) } }),
    };
    const baseline = watchUsage(bare.pid as number, MINUTE_MS);
    return await Promise.all(
      Object.entries(databases).map(async ([name, env]) => {
        const { cpu, megabytes } = await measure(watched, mkdtempSync(join(folder, "home-")), env);
        const floor = await baseline;
        const memory = `${megabytes.toFixed(0)} MB, ${(megabytes / floor.megabytes).toFixed(1)}x a bare Node server`;
        return {
          name: `an idle server on ${name}, with ${FILES} watched files`,
          measured: `${cpu.toFixed(2)}% of a core and ${memory} (${floor.cpu.toFixed(2)}%, ${floor.megabytes.toFixed(0)} MB)`,
          target: `under ${TARGET.cpu}% and ${TARGET.megabytes} MB`,
          met: cpu < TARGET.cpu && megabytes < TARGET.megabytes,
        };
      }),
    );
  } finally {
    bare.kill();
    if (POSTGRES) await teardown();
    rmSync(folder, { recursive: true, force: true });
  }
}
