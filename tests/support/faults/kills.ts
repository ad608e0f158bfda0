import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Dice } from "@/lib/demo/dice";
import { until } from "../../harness/rig/until";
import { startRemote, type TestRemote } from "../remote";
import { type ServerOptions, startServer, type TestServer } from "../server";
import { connectClients } from "./clients";
import { createLedger } from "./ledger";
import { createScribes } from "./scribe";

/** Each kind comes once in every round, in an order that the seed chooses. */
const ROUND = ["server", "server", "starting server", "collector", "starting collector"] as const;
const LONGEST_LIFE_MS = 1200;
/** Waiting in each transcript at the start, so that the first kills fall into a catch-up of several batches. */
const BACKLOG_TURNS = 150;
/** A starved machine needs minutes to empty the spool. */
const CATCH_UP_MS = 240_000;

export interface KillOptions {
  kills: number;
  seed: string;
  /** An empty folder, which the caller removes. */
  home: string;
  /** Of an empty database. */
  url: string;
  onKill?(count: number, victim: string): void;
}

/** Below the ports that outgoing connections take, one of which could take it while the server is dead. */
async function lastingPort(): Promise<number> {
  const port = 20_000 + Math.floor(Math.random() * 10_000);
  const probe = createServer().listen(port, "127.0.0.1");
  const free = await once(probe, "listening").then(Boolean, () => false);
  await new Promise((closed) => probe.close(closed));
  return free ? port : lastingPort();
}

/** Kills the server or a remote collector again and again under load, and lets both catch up. Returns the ledger. */
export async function runKills({ kills, seed, home, url, onKill }: KillOptions) {
  const dice = new Dice(seed);
  const ledger = createLedger();
  const [near, far] = [join(home, "near"), join(home, "far")];
  const scribes = [near, far].flatMap((folder) => createScribes(folder, ledger));
  const args = ["--port", String(await lastingPort()), "--watch", near];
  const serve = (options?: ServerOptions) =>
    startServer({ home, args, env: { WATCHBILL_DATABASE_URL: url }, ...options });
  let server: TestServer = await serve();
  let remote: TestRemote | undefined;
  let loading = true;
  const loops: Promise<void>[] = [];
  const stopLoad = () => {
    loading = false;
    return Promise.all(loops);
  };
  /** With dice of its own, so that its pace does not change the kills. */
  function repeat(longestPauseMs: number, step: (own: Dice) => unknown) {
    const own = new Dice(`${seed} ${loops.length}`);
    const loop = async () => {
      for (; loading; await sleep(own.between(0, longestPauseMs))) await step(own);
    };
    loops.push(loop());
  }
  const startMs = { server: 1000, collector: 500 };
  async function timed<T>(who: keyof typeof startMs, start: Promise<T>) {
    const began = performance.now();
    const started = await start;
    startMs[who] = performance.now() - began;
    return started;
  }

  try {
    const clients = await connectClients(server, ledger);
    const farHome = join(home, "remote");
    mkdirSync(farHome);
    const collector = await startRemote(server, { home: farHome, watch: [far] });
    remote = collector;
    let serverIsUp = true;
    async function killServer() {
      serverIsUp = false;
      await server.signal("SIGKILL");
      await server.stop();
    }
    const victims = {
      server: killServer,
      async "starting server"() {
        if (serverIsUp) await server.stop();
        serverIsUp = false;
        const afterMs = dice.fraction() * startMs.server;
        let killed: Promise<unknown> | undefined;
        const onSpawn: ServerOptions["onSpawn"] = (child) => {
          killed = sleep(afterMs).then(() => child.kill("SIGKILL"));
        };
        const started = await serve({ onSpawn }).catch((error: Error) => {
          if (!error.message.includes("ended with code null")) throw error;
        });
        await killed;
        await started?.stop();
      },
      async collector() {
        await collector.signal("SIGKILL");
        await timed("collector", collector.start());
      },
      async "starting collector"() {
        await collector.signal("SIGTERM");
        const starting = collector.start().catch(() => {});
        await sleep(dice.fraction() * startMs.collector);
        await Promise.all([collector.signal("SIGKILL"), starting]);
        await timed("collector", collector.start());
      },
    };
    async function revive() {
      if (!serverIsUp) server = await timed("server", serve());
      serverIsUp = true;
    }

    for (const scribe of scribes) for (let turn = 0; turn < BACKLOG_TURNS; turn++) scribe.turn();
    for (const scribe of scribes)
      repeat(400, (own) => scribe.turn(own.chance(0.5) ? own.between(1, 1500) : 0));
    let acknowledged = 0;
    for (const write of clients.writers)
      repeat(40, async () => ((await write()) === "acknowledged" ? acknowledged++ : sleep(250)));
    let round: (keyof typeof victims)[] = [];
    for (let count = 1; count <= kills; count++) {
      if (round.length === 0) round = dice.shuffled(ROUND);
      const victim = round.pop()!;
      if (victim !== "starting server") {
        await revive();
        // However slow the machine, each kill falls among writes.
        const before = acknowledged;
        await until(
          () => acknowledged > before + clients.writers.length,
          () => `writes.\n${server.output()}`,
        );
        await sleep(dice.between(0, LONGEST_LIFE_MS));
      }
      await victims[victim]();
      onKill?.(count, victim);
    }

    await revive();
    await stopLoad();
    for (const write of clients.writers)
      if ((await write()) !== "acknowledged") ledger.surprises.push("A write failed after the last kill.");
    const giveUpAt = performance.now() + CATCH_UP_MS;
    for (const marker of scribes.map((scribe) => scribe.turn()))
      while (!(await clients.finds(marker)) && performance.now() < giveUpAt) await sleep(300);
    if (performance.now() > giveUpAt)
      ledger.surprises.push(`The collectors did not catch up.\n${server.output()}\n${collector.output()}`);
    // Nothing may depend on a last, orderly stop.
    await killServer();
    return ledger;
  } finally {
    await Promise.all([stopLoad(), remote?.stop(), server.stop()]);
  }
}
