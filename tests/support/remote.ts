import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { spawnCli, type TestServer } from "./server";

const SHIFTED_CLOCK = fileURLToPath(new URL("./shifted-clock.cjs", import.meta.url));

export interface RemoteOptions {
  /** The machine's name. Default: `remote`. */
  name?: string;
  /** Where it reaches the server, such as a proxy. Default: the server's own address. */
  url?: string;
  /** Default: one made by `watchbill machine add`. */
  code?: string;
  /** A HOME that the caller made and will remove. Otherwise an empty one. */
  home?: string;
  /** Absolute folders. Default: `.claude` in its HOME, which is made. */
  watch?: string[];
  env?: Record<string, string>;
  /** How far `Date` is ahead in its processes. Files' times are the test's to set. */
  clockOffsetMs?: number;
}

/** Enrols a machine with a scratch HOME of its own, and waits until the built `watchbill collect` runs there. */
export async function startRemote(server: Pick<TestServer, "url" | "cli">, options: RemoteOptions = {}) {
  const name = options.name ?? "remote";
  const home = options.home ?? realpathSync(mkdtempSync(join(tmpdir(), "watchbill-remote-")));
  const watch = options.watch ?? [join(home, ".claude")];
  if (!options.watch) mkdirSync(join(home, ".claude", "projects"), { recursive: true });

  const clockFile = join(home, "clock-offset");
  /** Takes effect at once, if the machine was started with `clockOffsetMs`. */
  const setClock = (offsetMs: number) => {
    writeFileSync(`${clockFile}.new`, String(offsetMs));
    renameSync(`${clockFile}.new`, clockFile);
  };
  const env = { ...options.env };
  if (options.clockOffsetMs !== undefined) {
    setClock(options.clockOffsetMs);
    Object.assign(env, {
      NODE_OPTIONS: `--require "${SHIFTED_CLOCK}"`,
      WATCHBILL_TEST_CLOCK_FILE: clockFile,
    });
  }

  const runs: ReturnType<typeof spawnCli>[] = [];
  const commands: ReturnType<typeof spawnCli>[] = [];
  const output = () => runs.map(({ printed }) => printed.stdout + printed.stderr).join("");
  /** Starts `collect` again after `signal`. It needs no server. */
  async function start(args: string[] = []) {
    const run = spawnCli(["collect", ...args], home, env);
    runs.push(run);
    await new Promise<void>((resolve, reject) => {
      run.child.stdout.on("data", () => run.printed.stdout.includes("Press Ctrl+C") && resolve());
      void run.ended.then(({ code }) =>
        reject(new Error(`watchbill collect ended with code ${code}:\n${output()}`)),
      );
    });
  }
  const ended = () => runs.at(-1)!.ended;
  /** Ends the process and keeps its home. */
  const signal = (signalName: NodeJS.Signals) => {
    runs.at(-1)!.child.kill(signalName);
    return ended();
  };
  /** Runs another command on that machine. */
  const cli = (args: string[], input?: string) => {
    const command = spawnCli(args, home, env, input);
    commands.push(command);
    return command.ended;
  };
  const stop = async () => {
    for (const command of commands) command.child.kill();
    await signal("SIGTERM");
    if (!options.home) rmSync(home, { recursive: true, force: true });
  };

  const code = options.code ?? JSON.parse((await server.cli(["machine", "add", name, "--json"])).stdout).code;
  const enrol = [
    "--server",
    options.url ?? server.url,
    "--code",
    code,
    ...watch.flatMap((dir) => ["--watch", dir]),
  ];
  await start(enrol).catch(async (error) => {
    await stop();
    throw error;
  });
  return {
    name,
    home,
    watch,
    pid: () => runs.at(-1)!.child.pid!,
    output,
    cli,
    start,
    signal,
    ended,
    setClock,
    stop,
  };
}

export type TestRemote = Awaited<ReturnType<typeof startRemote>>;
