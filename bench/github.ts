import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openRuntime } from "@/lib/core/open-runtime";
import { busyWorld, runBusyHour, seatBusyTeam } from "@/tests/support/busy-hour";
import { startGithub } from "@/tests/support/github";
import type { Result } from "./result";

const HOURLY_POINTS = 5000;

async function measureHour(name: string, eventsAnHour: number): Promise<Result> {
  const home = mkdtempSync(join(tmpdir(), "watchbill-bench-"));
  const github = await startGithub(busyWorld());
  const opened = (await openRuntime({ HOME: home, ...github.env, GITHUB_TOKEN: github.token })).runtime;
  try {
    let time = Date.now();
    const runtime = { ...opened, now: () => new Date(time) };
    const advance = (ms: number): void => {
      time += ms;
    };
    await seatBusyTeam(runtime);
    const { points, queries, restRequests, oldest } = await runBusyHour(runtime, github, {
      advance,
      stepMs: 5000,
      eventsAnHour,
    });
    const ages = `a pull request ${oldest.pull.toFixed(1)}, a lane ${oldest.lane.toFixed(1)} and a backlog ${oldest.backlog.toFixed(1)} minutes old at most`;
    return {
      name: `An hour of GitHub at 200 seats in 40 repositories, ${name}`,
      measured: `${points} GraphQL points in ${queries} queries, and ${restRequests} REST requests; at its end, ${ages}`,
      target: `under ${HOURLY_POINTS} of each`,
      met: points < HOURLY_POINTS && restRequests < HOURLY_POINTS,
    };
  } finally {
    await opened.store.close();
    await github.close();
    rmSync(home, { recursive: true, force: true });
  }
}

export async function benchGithub(): Promise<Result[]> {
  return [await measureHour("by polling alone", 0), await measureHour("with 10,000 webhook events", 10_000)];
}
