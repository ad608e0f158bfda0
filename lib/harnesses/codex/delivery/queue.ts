import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import type { Env } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import type { Outcome } from "@/lib/wake/protocol";
import { codexAt } from "../process";
import { SENT } from "./outcomes";

export interface Queueing {
  threadId: string;
  text: string;
  harnessHome: string;
  /** The process that runs the session. */
  pid: number | undefined;
  env: Env;
}

const QUEUE_MS = 8000;
/** The rest of the collector's environment holds the server's secrets. */
const PASSED_ON = ["PATH", "HOME", "TMPDIR", "LANG", "CODEX_SQLITE_HOME", "USERPROFILE", "SystemRoot"];

/** The session's own program, whose queue has the format that the session reads. Failing that, the one on PATH. */
async function programFor({ pid, harnessHome }: Queueing): Promise<string> {
  const own = pid === undefined ? undefined : (await codexAt(pid, 0))?.executable;
  const daemons = join(harnessHome, "packages", "app-server-daemon", "current", "codex");
  return [own, daemons].find((path) => path && isAbsolute(path) && existsSync(path)) ?? "codex";
}

/** Without `--resume`, so it never opens a closed thread. */
export async function queueMessage(queueing: Queueing): Promise<Outcome> {
  const { threadId, text, harnessHome, env } = queueing;
  const kept = Object.fromEntries(PASSED_ON.map((name) => [name, env[name]]));
  const options = {
    env: { ...kept, CODEX_HOME: harnessHome } as unknown as NodeJS.ProcessEnv,
    cwd: harnessHome,
    timeout: QUEUE_MS,
    killSignal: "SIGKILL",
  } as const;
  try {
    const args = ["queue", "--thread", threadId, "--message", text];
    const run = promisify(execFile)(await programFor(queueing), args, options);
    run.child.stdin?.end();
    await run;
    return SENT;
  } catch (error) {
    // What Codex said may hold a path, so only the log gets it.
    log.warn({ err: error }, "codex queue failed");
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    const detail = missing
      ? "codex is not on the collector's PATH."
      : "codex queue failed. The collector's log says why.";
    return { result: "failed", detail };
  }
}
