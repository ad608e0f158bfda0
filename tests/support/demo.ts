import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WATCHBILL } from "./program";

export interface DemoOptions {
  /** How many times faster the opening story and the agents' answers are. */
  speed?: number;
  /** In place of `--port 0`. */
  args?: string[];
  env?: Record<string, string>;
}

/** Starts the built `watchbill demo`. A page that opens `url` is signed in as its admin. */
export async function startDemo({ speed = 1, args = ["--port", "0"], env }: DemoOptions = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-user-")));
  const [program, ...words] = [...WATCHBILL, "demo", "--speed", String(speed), ...args];
  const child = spawn(program!, words, {
    cwd: home,
    env: { NODE_ENV: "production", PATH: process.env.PATH, HOME: home, TMPDIR: home, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  const ended = once(child, "close").then(([code]) => code as number | null);
  const ready = new Promise<boolean>((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
        if (output.includes("Press Ctrl+C")) resolve(true);
      });
    }
    void ended.then(() => resolve(false));
  });

  /** Returns its exit code. */
  async function stop(signal: NodeJS.Signals = "SIGTERM") {
    child.kill(signal);
    await ended;
    rmSync(home, { recursive: true, force: true });
    return ended;
  }
  if (!(await ready)) throw new Error(`watchbill demo ended with code ${await stop()}:\n${output}`);

  const printed = (pattern: RegExp) => pattern.exec(output)![1]!;
  const [url, token] = [printed(/running at (\S+)/), printed(/WATCHBILL_TOKEN=(\S+)/)];
  /** As an admin's script. `path` is below /api/v1. */
  async function rest(path: string, body?: object, method = body ? "POST" : "GET") {
    const request = { method, headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(body) };
    const response = await fetch(`${url}/api/v1${path}`, request);
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  return { url, token, pid: child.pid!, folder: printed(/Files +(.+)/), rest, output: () => output, stop };
}

export type Demo = Awaited<ReturnType<typeof startDemo>>;
