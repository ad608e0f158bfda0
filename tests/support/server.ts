import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listen } from "./ports";
import { WATCHBILL } from "./program";

export interface ServerOptions {
  env?: Record<string, string>;
  args?: string[];
  /** A HOME that the caller made and will remove, or an earlier server's. Otherwise an empty one. */
  home?: string;
  /** A program, with its arguments, that becomes the server and each command, such as `nsenter`. */
  under?: string[];
  /** Sees the process before it is ready. */
  onSpawn?(child: ChildProcess): void;
}

export function spawnCli(
  args: string[],
  home: string,
  env: Record<string, string>,
  input?: string,
  under: string[] = [],
) {
  const [program, ...rest] = [...under, ...WATCHBILL, ...args];
  const child = spawn(program!, rest, {
    cwd: home,
    env: {
      NODE_ENV: "production",
      PATH: process.env.PATH,
      HOME: home,
      USERPROFILE: home,
      WATCHBILL_SYSTEM_ROOT: home,
      ...env,
    },
  });
  child.stdin.on("error", () => {}).end(input);
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      printed[stream] += text;
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code: code as number | null, ...printed }));
  return { child, printed, ended };
}

/** Stands where GitHub would, so that a test which names no stand-in cannot reach the real one. */
async function startAbsentGithub() {
  const server = createServer((_request, response) => response.writeHead(503).end()).unref();
  const url = await listen(server);
  return { server, url };
}

/** Starts the built `watchbill serve` on a free port, in a scratch HOME, and waits until it is ready. */
export async function startServer(options: ServerOptions = {}) {
  const home = options.home ?? realpathSync(mkdtempSync(join(tmpdir(), "watchbill-server-")));
  const github = await startAbsentGithub();
  const env = { GITHUB_API_URL: github.url, ...options.env };
  const { child, printed, ended } = spawnCli(
    ["serve", "--port", "0", ...(options.args ?? [])],
    home,
    env,
    undefined,
    options.under,
  );
  options.onSpawn?.(child);
  const output = () => printed.stdout + printed.stderr;

  /** Ends the process and keeps its home, in which another can be started. */
  const signal = (name: NodeJS.Signals) => {
    child.kill(name);
    return ended;
  };
  const commands: ReturnType<typeof spawnCli>[] = [];
  /** Runs another command with the same home and settings. */
  const cli = (args: string[], input?: string) => {
    const command = spawnCli(args, home, env, input, options.under);
    commands.push(command);
    return command.ended;
  };
  const stop = async () => {
    for (const command of commands) command.child.kill();
    await signal("SIGTERM");
    github.server.close();
    if (!options.home) rmSync(home, { recursive: true, force: true });
  };

  const ready = new Promise<boolean>((resolve) => {
    child.stdout.on("data", () => printed.stdout.includes("Press Ctrl+C") && resolve(true));
    void ended.then(() => resolve(false));
  });
  if (!(await ready)) {
    await stop();
    throw new Error(`watchbill serve ended with code ${child.exitCode}:\n${output()}`);
  }
  return {
    url: /running at (\S+)/.exec(printed.stdout)![1]!,
    /** The server's HOME. WATCHBILL_HOME is .watchbill inside it. */
    home,
    setupLink: /\S+\/setup\?\S+/.exec(printed.stdout)?.[0] ?? null,
    pid: child.pid!,
    cli,
    output,
    signal,
    stop,
  };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;
