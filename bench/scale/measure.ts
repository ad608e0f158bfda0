import { existsSync, readFileSync } from "node:fs";
import { get, Agent as HttpAgent } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { TestServer } from "@/tests/support/server";
import { p95 } from "../result";
import type { Audience } from "./audience";
import { delaysOf } from "./delays";
import type { Agent, Appended } from "./team";

const ROSTER = "/api/v1/seats?limit=500";
/** The baseline: a request that is authenticated, and does nothing else. */
const NOTHING = "/api/v1/me";
/** The server compiles its code for a load while it first meets it. */
const WARM_UP_SECONDS = 5;
const SETTLES_MS = 3000;
const CALM = { forMs: 3000, share: 0.2, patienceMs: 60_000 };

export interface Timing {
  p95: number;
  baseline: number;
}

export interface Measures {
  quiet: Timing;
  busy: Timing;
  painted: number[];
  fetched: number[];
  /** By the simulated clients together. */
  requestsPerSecond: number;
  /** The server's own, on Linux. */
  cpuMsPerEvent: number | null;
}

const agent = new HttpAgent({ keepAlive: true });

/** Until the last byte of the answer. */
function timeRequest(url: string, cookie: string): Promise<number> {
  const start = performance.now();
  return new Promise((resolve, reject) => {
    get(url, { agent, headers: { cookie, "accept-encoding": "gzip" } }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`${url} answered ${response.statusCode}.`));
      response.on("end", () => resolve(performance.now() - start)).resume();
    }).on("error", reject);
  });
}

async function probe({ url }: TestServer, cookie: string, seconds: number, gapMs: number): Promise<Timing> {
  const times = { [ROSTER]: [] as number[], [NOTHING]: [] as number[] };
  for (const until = performance.now() + seconds * 1000; performance.now() < until; ) {
    for (const [path, own] of Object.entries(times)) {
      own.push(await timeRequest(url + path, cookie));
      // Uneven, so that requests fall at every phase of the server's timers.
      await sleep(gapMs * Math.random());
    }
  }
  return { p95: p95(times[ROSTER]), baseline: p95(times[NOTHING]) };
}

/** Each agent writes once a second, at a moment of its own. */
async function writeFor(agents: readonly Agent[], seconds: number): Promise<Appended[]> {
  const events: Appended[] = [];
  const start = performance.now();
  for (let count = 0; count < seconds * agents.length; count++) {
    const early = start + (count * 1000) / agents.length - performance.now();
    if (early > 0) await sleep(early);
    events.push((agents[count % agents.length] as Agent).write());
  }
  return events;
}

function cpuMsOf(pid: number): number | null {
  const path = `/proc/${pid}/stat`;
  if (!existsSync(path)) return null;
  const [user, system] = readFileSync(path, "utf8").split(") ").at(-1)?.split(" ").slice(11, 13) ?? [];
  return (Number(user) + Number(system)) * 10;
}

/** After an import, the server has sessions to sum up and turns to index. Only Linux tells when that is over. */
async function awaitCalm(pid: number): Promise<void> {
  for (const until = performance.now() + CALM.patienceMs; performance.now() < until; ) {
    const before = cpuMsOf(pid) ?? 0;
    await sleep(CALM.forMs);
    if ((cpuMsOf(pid) ?? 0) - before < CALM.forMs * CALM.share) return;
  }
}

export async function measure(
  server: TestServer,
  audience: Audience,
  agents: readonly Agent[],
  seconds: number,
): Promise<Measures> {
  const { cookie } = audience;
  await Promise.all([writeFor(agents, WARM_UP_SECONDS), probe(server, cookie, WARM_UP_SECONDS, 20)]);
  await awaitCalm(server.pid);
  const quiet = await probe(server, cookie, seconds / 2, 40);

  await audience.fetched();
  const [drawnBefore, cpuBefore] = [await audience.drawn(), cpuMsOf(server.pid)];
  const [events, busy] = await Promise.all([writeFor(agents, seconds), probe(server, cookie, seconds, 200)]);
  await sleep(SETTLES_MS);
  const cpuAfter = cpuMsOf(server.pid);
  const drawn = (await audience.drawn()).filter((seat) => drawnBefore.includes(seat));
  const { sightings, requests } = await audience.fetched();
  return {
    quiet,
    busy,
    painted: delaysOf(events, await audience.painted(), ({ seat, percent }) =>
      drawn.includes(seat) ? percent : null,
    ),
    fetched: sightings.flatMap((own) => delaysOf(events, own, ({ at }) => at)),
    requestsPerSecond: requests / seconds,
    cpuMsPerEvent: cpuBefore === null || cpuAfter === null ? null : (cpuAfter - cpuBefore) / events.length,
  };
}
