import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Env } from "@/lib/core/context";
import { userHome } from "@/lib/core/home";
import { paneNamedBy } from "@/lib/hooks/client/pane";
import type { Whereabouts } from "../hook-dialect";
import { type CodexProcess, codexAt } from "./process";

const HEADLESS = new Set(["exec", "e", "review", "exec-server", "mcp-server"]);
const TAKES_VALUE =
  /^(?:-[acCimps]|--(?:add-dir|ask-for-approval|cd|config|disable|enable|image|local-provider|model|profile|sandbox))$/;

/** A thread has a file here while some process has it open. One that was killed leaves its file behind. */
export const LOCKS_FOLDER = "thread-writer-locks";

export function lockOf(harnessHome: string, threadId: string): string {
  return join(harnessHome, LOCKS_FOLDER, `${threadId}.lock`);
}

/** `host` is the process that runs the session, where it can be seen. */
export function whereaboutsIn(host: CodexProcess | null, env: Env, sessionId: string): Whereabouts {
  const harnessHome = resolve(/* turbopackIgnore: true */ env.CODEX_HOME || join(userHome(env), ".codex"));
  if (!host)
    return { routes: existsSync(lockOf(harnessHome, sessionId)) ? ["codex-queue"] : [], harnessHome };

  const { pid, args } = host;
  const command = args.find((arg, at) => !arg.startsWith("-") && !TAKES_VALUE.test(args[at - 1] ?? "")) ?? "";
  if (HEADLESS.has(command)) return { routes: [] };
  if (command === "app-server") {
    // The daemon's TMUX_PANE is that of whichever session started it.
    const isDaemon = args.includes("unix://") || args.includes("--listen=unix://");
    return { routes: isDaemon ? ["codex-queue", "codex-control"] : ["codex-queue"], pid, harnessHome };
  }
  // Only Linux shows which thread a terminal is on, and so where its keys would go.
  const tmux = process.platform === "linux" ? paneNamedBy(env) : undefined;
  return { routes: tmux ? ["codex-queue", "tmux"] : ["codex-queue"], pid, tmux, harnessHome };
}

export async function whereabouts(env: Env, { sessionId }: { sessionId: string }): Promise<Whereabouts> {
  return whereaboutsIn(await codexAt(process.ppid), env, sessionId);
}
