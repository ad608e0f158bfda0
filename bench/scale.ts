import { randomUUID } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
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
const WATCHED = "transcripts";

/** `--short` has a fiftieth of the events. `--browsers=N` makes N of the twenty real. */
const short = process.argv.includes("--short");
const real = Number(process.argv.findLast((flag) => flag.startsWith("--browsers="))?.split("=")[1] ?? 1);
const EVENTS_PER_SEAT = short ? 100 : 5000;
const SECONDS = short ? 8 : 16;

const seatsAddedAt = (seats: number): number[] =>
  [...Array(seats).keys()].slice(seats === SIZES[0] ? 0 : SIZES[0]);

/** One database, whose larger team is its smaller one, grown. */
interface Site {
  database: string;
  home: string;
  env: { WATCHBILL_DATABASE_URL?: string };
  agents: Agent[];
  runs: Run[];
}

async function grow({ home, env, agents }: Site, root: string, seats: number): Promise<void> {
  const watched = join(home, WATCHED);
  agents.push(...seatsAddedAt(seats).map((index) => startAgent(root, watched, index, EVENTS_PER_SEAT)));
  const imported = await spawnCli(["import", join(root, `history-${seats}`), watched], home, env).ended;
  if (imported.code !== 0) throw new Error(`The import failed:\n${imported.stderr}`);
  // PostgreSQL would otherwise do this during the measurement.
  if (env.WATCHBILL_DATABASE_URL) await queryPostgres(env.WATCHBILL_DATABASE_URL, "VACUUM ANALYZE");
}

async function runOn({ home, env, agents }: Site, browser: Browser): Promise<Run> {
  const seats = agents.length;
  const server = await startServer({ home, env, args: ["--watch", join(home, WATCHED)] });
  try {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    const page = await context.newPage();
    await (server.setupLink ? setUpAdmin : signIn)(page, server);
    await page.close();
    const audience = await attachAudience(context, server.url, { seats, real, simulated: BROWSERS - real });
    const measures = await measure(server, audience, agents, SECONDS).finally(audience.leave);
    await context.close();
    return { ...measures, seats, events: seats * EVENTS_PER_SEAT };
  } finally {
    await server.stop();
  }
}

async function runAll(root: string, postgresUrl: string | undefined, browser: Browser): Promise<Result[]> {
  const siteOf = (database: string, env: Site["env"]): Site => ({
    database,
    env,
    home: join(root, database),
    agents: [],
    runs: [],
  });
  const sites = [siteOf("SQLite", {})];
  if (postgresUrl) sites.push(siteOf("PostgreSQL", { WATCHBILL_DATABASE_URL: postgresUrl }));
  for (const seats of SIZES) {
    for (const index of seatsAddedAt(seats))
      writeHistory(root, join(root, `history-${seats}`), index, EVENTS_PER_SEAT);
    await Promise.all(sites.map((site) => grow(site, root, seats)));
    for (const site of sites) site.runs.push(await runOn(site, browser));
  }
  return [
    {
      name: "attached",
      measured: `${real} of ${BROWSERS} are pages in Chromium; the others run the page's fetching code, and draw nothing`,
    },
    ...sites.flatMap(({ database, runs }) => report(database, runs[0] as Run, runs[1] as Run)),
    ...(postgresUrl ? [] : [{ name: "PostgreSQL", measured: "not run: set WATCHBILL_TEST_POSTGRES_URL" }]),
  ];
}

export async function benchScale(): Promise<Result[]> {
  if (!Number.isInteger(real) || real < 1 || real > BROWSERS)
    throw new Error(`--browsers takes 1 to ${BROWSERS}.`);
  const postgres = process.env.WATCHBILL_TEST_POSTGRES_URL;
  const name = `watchbill_bench_${randomUUID().slice(0, 8)}`;
  const root = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-scale-")));
  const browser = await chromium.launch(launchOptions());
  try {
    if (postgres) await queryPostgres(postgres, `CREATE DATABASE ${name}`);
    return await runAll(root, postgres && Object.assign(new URL(postgres), { pathname: name }).href, browser);
  } finally {
    await browser.close();
    rmSync(root, { recursive: true, force: true });
    if (postgres) await queryPostgres(postgres, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`);
  }
}
