import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "@/tests/support/server";
import { appendTo, claudeSession } from "@/tests/support/transcripts";
import { CLI } from "../process";
import { median, type Result } from "../result";

const TARGET_MS = 3000;
const QUIET_FETCHES = 10;

/** While `watchbill import` fills the store of a running server, new agents start in a watched folder. */
export async function benchDuringImport(home: string, paths: readonly string[]): Promise<Result[]> {
  rmSync(join(home, ".watchbill"), { recursive: true, force: true });
  const watched = join(home, "live");
  mkdirSync(watched);
  const env = { ...process.env, HOME: home };
  const server = await startServer({ home, args: ["--watch", watched] });
  try {
    const { token } = JSON.parse(
      execFileSync(process.execPath, [CLI, "token", "create", "--role", "reader", "--json"], {
        env,
        encoding: "utf8",
      }),
    );
    const fetches: number[] = [];
    async function roster(): Promise<string> {
      const start = performance.now();
      const response = await fetch(`${server.url}/api/v1/seats`, {
        headers: { authorization: `Bearer ${token}` },
      });
      if (!response.ok) throw new Error(`The roster answered ${response.status}.`);
      const text = await response.text();
      fetches.push(performance.now() - start);
      return text;
    }
    while (fetches.length < QUIET_FETCHES) await roster();
    const quiet = median(fetches.splice(0));

    const importing = spawn(process.execPath, [CLI, "import", ...paths], { env, stdio: "ignore" });
    const delays: number[] = [];
    for (await sleep(1500); importing.exitCode === null; await sleep(500)) {
      const name = `newcomer-${delays.length}`;
      const session = claudeSession({ cwd: join(home, name) });
      const start = performance.now();
      appendTo(join(watched, `${name}.jsonl`), session.prompt("Begin"), session.reply("Begun.", 10_000));
      while (!(await roster()).includes(`"${name}"`)) await sleep(100);
      delays.push(performance.now() - start);
    }
    const [worst, slowest] = [Math.max(...delays), Math.max(...fetches)];
    return [
      {
        name: "a new live seat on the roster, during that import",
        measured: `median ${median(delays).toFixed(0)} ms, worst of ${delays.length} ${worst.toFixed(0)} ms; the roster answers in ${median(fetches).toFixed(0)} ms (${(median(fetches) / quiet).toFixed(1)}x when idle), at worst ${slowest.toFixed(0)} ms`,
        target: `within ${TARGET_MS} ms`,
        met: importing.exitCode === 0 && delays.length > 0 && worst <= TARGET_MS,
      },
    ];
  } finally {
    await server.stop();
  }
}
