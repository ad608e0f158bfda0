import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { harnessHomes } from "@/lib/collector/homes";
import type { RecoveryView } from "@/lib/recovery/views";
import { runGit } from "../../support/git";
import { startGithub, type WorldRepo } from "../../support/github";
import { startRemote } from "../../support/remote";
import { startServer, type TestServer } from "../../support/server";
import { type Agent, agentOf } from "./agent";
import type { Driver, Launch } from "./driver";
import { createMachine, type Machine } from "./machine";
import { startModel } from "./model";
import type { Json } from "./program";
import { until } from "./until";

const WATCHBILL = [
  process.execPath,
  fileURLToPath(new URL("../../../dist/cli/watchbill.cjs", import.meta.url)),
];

/** The server gets a machine of its own, and the agents' runs `watchbill collect`. */
const REMOTE = Boolean(process.env.WATCHBILL_TEST_REMOTE);

function collectOn({ home, env }: Machine, server: TestServer) {
  const watch = harnessHomes(env).flatMap(({ path }) => (existsSync(path) ? path : []));
  return startRemote(server, { home, env, watch });
}

/** One machine with an agent program, its model, a Watchbill server and GitHub. Nothing is connected yet. */
export async function startTeam(driver: Driver) {
  const machine = createMachine();
  const model = await startModel(driver.wire);
  const github = await startGithub();
  driver.install(machine, model.url);
  const host = REMOTE ? createMachine() : machine;
  const env = { ...host.env, ...github.env, GITHUB_TOKEN: github.token };
  const serve = (args: string[] = []) => startServer({ home: host.home, env, args });
  let server = await serve();
  const collector = REMOTE ? await collectOn(machine, server) : null;
  const agents: Agent[] = [];

  async function watchbill(args: string[], cwd?: string): Promise<string> {
    const { failed, stdout, stderr } = await machine.run([...WATCHBILL, ...args], cwd);
    if (failed) throw new Error(`watchbill ${args.join(" ")} failed:\n${stdout}${stderr}`);
    return stdout;
  }
  const { token } = JSON.parse((await server.cli(["token", "create", "--role", "admin", "--json"])).stdout);

  async function rest(path: string, body?: object, method = body ? "POST" : "GET"): Promise<Json> {
    const request = { method, body: JSON.stringify(body) };
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`${server.url}/api/v1${path}`, { ...request, headers });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }
  const closeAgents = () => Promise.all(agents.splice(0).map((agent) => agent.close()));

  return {
    machine,
    model,
    server: () => server,
    watchbill,
    rest,
    doctor: async (): Promise<Json> =>
      JSON.parse((await machine.run([...WATCHBILL, "doctor", "--json"])).stdout),
    recoveries: async (seat: string): Promise<RecoveryView[]> =>
      (await rest(`/seats/${seat}/recoveries`)).recoveries,
    /** Waits until the seat is idle, with a way to be woken and no wake on its way. */
    async atRest(seat: string): Promise<void> {
      let seen: Json;
      const rests = async () => {
        seen = (await rest("/seats")).seats.find(({ name }: Json) => name === seat);
        return seen?.presence === "idle" && seen.wake.state === "armed";
      };
      await until(
        rests,
        () => `${seat} to be at rest. It is ${seen?.presence}: ${JSON.stringify(seen?.wake)}`,
      );
    },
    /** All that a user does, once. */
    async connect(): Promise<void> {
      await watchbill(["connect", driver.harness]);
      await driver.trustHooks(machine, machine.home);
    },
    /** A clone of a new repository on GitHub. Its seat will be called `name`. */
    checkout(name: string, repo: WorldRepo = {}): string {
      github.world.repos[`acme/${name}`] = repo;
      machine.write(`${name}/README.md`, `# ${name}\n`);
      const dir = join(machine.home, name);
      runGit(dir, "init", "--initial-branch=main");
      runGit(dir, "remote", "add", "origin", `git@github.com:acme/${name}.git`);
      runGit(dir, "add", ".");
      runGit(dir, "commit", "-m", "Begin");
      return dir;
    },
    /** It is closed when the test ends. `as` is another interface of the same program. */
    async open(launch: Launch, as = driver): Promise<Agent> {
      const agent = agentOf(await as.open(machine, launch), model);
      agents.push(agent);
      return agent;
    },
    closeAgents,
    /** Runs `meanwhile` with the server ended, or frozen with its port open, and then brings it back. */
    async outage<T>(kind: "stopped" | "hanging", meanwhile: () => Promise<T>): Promise<T> {
      if (kind === "stopped") await server.stop();
      else void server.signal("SIGSTOP");
      try {
        return await meanwhile();
      } finally {
        if (kind === "stopped") server = await serve(REMOTE ? ["--port", new URL(server.url).port] : []);
        else void server.signal("SIGCONT");
      }
    },
    async stop(): Promise<void> {
      await driver.stop?.(machine);
      await collector?.stop();
      await Promise.all([server.stop(), model.close(), github.close()]);
      for (const one of [machine, host]) one.remove();
    },
  };
}

export type Team = Awaited<ReturnType<typeof startTeam>>;
