import { join } from "node:path";

import { createToken } from "@/lib/auth/tokens";
import { runCollector } from "@/lib/collector/run";
import type { Env } from "@/lib/core/context";
import { watchbillHome, writePrivateFile } from "@/lib/core/home";
import { type OpenedRuntime, openRuntime } from "@/lib/core/open-runtime";
import type { ServerSettings } from "@/lib/server/settings";
import { type RunningServer, type ServerParts, startServer } from "@/lib/server/start";
import { Crew } from "./agents/crew";
import { startGithub } from "./github/server";
import { World } from "./github/world";
import { makeCheckouts } from "./machine/checkouts";
import { letIn } from "./machine/door";
import { installLaunchers } from "./machine/launchers";
import { LOOPBACK } from "./machine/local-server";
import { START_PATH, startRelay, WAKE_PATH } from "./machine/relay";
import type { Sandbox } from "./machine/sandbox";
import { Stage } from "./stage";
import { playPast } from "./story/past";
import { Clock } from "./time";

/** Not the real server's, which may be started later. */
const USUAL_PORT = 4748;
const HOST_NAME = "skerry-build-1";

export interface DemoOptions {
  /** Without one, the usual port or else any. */
  port?: number;
  /** How many times faster the live story and the agents' answers are played. */
  speed: number;
  /** Stops a start that is under way. */
  signal: AbortSignal;
}

export interface RunningDemo {
  url: string;
  /** An admin's, for REST and the command line. */
  token: string;
  stop(): Promise<void>;
}

function serve(env: Env, port: number | undefined, parts: ServerParts): Promise<RunningServer> {
  const on = (number: number): Promise<RunningServer> => {
    const settings: ServerSettings = {
      port: number,
      host: LOOPBACK,
      publicUrl: null,
      allowedHosts: [],
      trustProxy: false,
    };
    return startServer(env, { settings, watch: [], dev: false }, parts);
  };
  if (port !== undefined) return on(port);
  return on(USUAL_PORT).catch((error: Error) =>
    (error.cause as NodeJS.ErrnoException | undefined)?.syscall === "listen" ? on(0) : Promise.reject(error),
  );
}

/** Serves the simulated team from the sandbox, which the caller removes. */
export async function startDemo(
  sandbox: Sandbox,
  { port, speed, signal }: DemoOptions,
): Promise<RunningDemo> {
  const { home } = sandbox;
  const clock = new Clock();
  const world = new World(clock.now);
  const stopping = new AbortController();
  let crew: Crew | undefined;
  let token = "";
  const [github, relay] = await Promise.all([startGithub(world), startRelay(() => crew)]);
  const closeStandIns = (): Promise<unknown> => Promise.all([github.close(), relay.close()]);
  const env = { ...sandbox.env, GITHUB_API_URL: github.url };

  async function open(): Promise<OpenedRuntime> {
    writePrivateFile(join(watchbillHome(env), "host"), HOST_NAME);
    installLaunchers(sandbox, relay.url + START_PATH);
    const [, opened] = await Promise.all([makeCheckouts(home, env), openRuntime(env)]);
    const runtime = { ...opened.runtime, now: clock.now, simulated: true };
    const stage = new Stage({ runtime, clock, world, home, relayUrl: relay.url + WAKE_PATH });
    await playPast(stage, signal);
    ({ token } = await createToken(stage.as("guest"), { role: "admin", label: "demo script" }));
    crew = new Crew(stage, speed, stopping.signal);
    return { ...opened, runtime };
  }

  const parts: ServerParts = {
    open,
    collect: (runtime) => runCollector(runtime, crew?.carriers),
    beforePages: letIn,
  };
  const server = await serve(env, port, parts).catch(async (error: unknown) => {
    await closeStandIns();
    throw error;
  });
  const living = crew?.run();
  return {
    url: server.url,
    token,
    async stop() {
      stopping.abort();
      await living;
      await server.stop();
      await closeStandIns();
    },
  };
}
