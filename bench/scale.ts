import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import { launchOptions, setUpAdmin, signIn } from "@/tests/support/browser";
import { queryPostgres } from "@/tests/support/postgres";
import { spawnCli, startServer } from "@/tests/support/server";
import type { Result } from "./result";
import { attachAudience } from "./scale/audience";
import { measure } from "./scale/measure";
import { type Run, report } from "./scale/report";
import { type Agent, startAgent, writeHistory } from "./scale/team";

const SIZES = [20, 200] as const;
const BROWSERS = 20;

/** `--short` has a fiftieth of the events. `--browsers=N` makes N of the twenty real. `--postgres-only` skips SQLite. */
const short = process.argv.includes("--short");
const real = Number(process.argv.findLast((flag) => flag.startsWith("--browsers="))?.split("=")[1] ?? 1);
const EVENTS_PER_SEAT = short ? 100 : 5000;
const SECONDS = short ? 10 : 20;

const seatsAddedAt = (seats: number): number[] =>
  [...Array(seats).keys()].slice(seats === SIZES[0] ? 0 : SIZES[0]);

/** The larger team is the smaller one, grown. */
async function runOn(
  database: string,
  env: Record<string, string>,
  root: string,
  browser: Browser,
): Promise<Result[]> {
  const home = join(root, database);
  const watched = join(home, "transcripts");
  mkdirSync(watched, { recursive: true });
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const agents: Agent[] = [];
  const runs: Run[] = [];
  for (const seats of SIZES) {
    agents.push(...seatsAddedAt(seats).map((index) => startAgent(root, watched, index, EVENTS_PER_SEAT)));
    const start = performance.now();
    const imported = await spawnCli(["import", join(root, `history-${seats}`), watched], home, env).ended;
    if (imported.code !== 0) throw new Error(`The import failed:\n${imported.stderr}`);
    const importSeconds = (performance.now() - start) / 1000;

    const server = await startServer({ home, env, args: ["--watch", watched] });
    try {
      const page = await context.newPage();
      await (server.setupLink ? setUpAdmin : signIn)(page, server);
      await page.close();
      const audience = await attachAudience(context, server.url, { seats, real, simulated: BROWSERS - real });
      const measures = await measure(server, audience, agents, SECONDS).finally(audience.leave);
      runs.push({ ...measures, seats, events: seats * EVENTS_PER_SEAT, importSeconds });
    } finally {
      await server.stop();
    }
  }
  await context.close();
  rmSync(home, { recursive: true, force: true });
  return report(database, runs[0] as Run, runs[1] as Run);
}

async function runOnPostgres(root: string, browser: Browser): Promise<Result[]> {
  const server = process.env.WATCHBILL_TEST_POSTGRES_URL;
  if (!server) return [{ name: "PostgreSQL", measured: "not run: set WATCHBILL_TEST_POSTGRES_URL" }];
  const url = new URL(server);
  const name = `watchbill_bench_${randomUUID().slice(0, 8)}`;
  url.pathname = name;
  await queryPostgres(server, `CREATE DATABASE ${name}`);
  try {
    return await runOn("PostgreSQL", { WATCHBILL_DATABASE_URL: url.href }, root, browser);
  } finally {
    await queryPostgres(server, `DROP DATABASE ${name} WITH (FORCE)`);
  }
}

export async function benchScale(): Promise<Result[]> {
  if (!Number.isInteger(real) || real < 1 || real > BROWSERS)
    throw new Error(`--browsers takes 1 to ${BROWSERS}.`);
  const root = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-scale-")));
  const browser = await chromium.launch(launchOptions());
  try {
    for (const seats of SIZES) {
      for (const index of seatsAddedAt(seats))
        writeHistory(root, join(root, `history-${seats}`), index, EVENTS_PER_SEAT);
    }
    return [
      {
        name: "attached",
        measured: `${real} of ${BROWSERS} are pages in Chromium; the others run the page's fetching code, and draw nothing`,
      },
      ...(process.argv.includes("--postgres-only") ? [] : await runOn("SQLite", {}, root, browser)),
      ...(await runOnPostgres(root, browser)),
    ];
  } finally {
    await browser.close();
    rmSync(root, { recursive: true, force: true });
  }
}
