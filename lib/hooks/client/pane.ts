import type { Env } from "@/lib/core/context";
import { processFacts } from "./processes";

export interface Pane {
  socket: string;
  /** Such as `%3`. */
  pane: string;
}

const TMUX_WITHIN_MS = 2000;

/** The pane that the variables name. Every descendant of its program inherits them, so they prove nothing. */
export function paneNamedBy(env: Env): Pane | undefined {
  // The server's process id and the session's index follow the path.
  const socket = env.TMUX?.split(",").slice(0, -2).join(",");
  const pane = env.TMUX_PANE ?? "";
  return socket?.startsWith("/") && /^%\d+$/.test(pane) ? { socket, pane } : undefined;
}

/** Rejects with what tmux said. None of the commands given to it starts a server. */
export async function runTmux(
  { socket }: Pane,
  env: Env,
  args: readonly string[],
  timeout = TMUX_WITHIN_MS,
): Promise<string> {
  // Not at the top: loading it would slow every hook.
  const { execFile } = await import("node:child_process");
  const options = { env: { PATH: env.PATH } as unknown as NodeJS.ProcessEnv, timeout };
  return new Promise((resolve, reject) => {
    execFile("tmux", ["-u", "-S", socket, ...args], options, (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stderr })) : resolve(stdout),
    );
  });
}

/** Where a process stands to the pane whose first process is `panePid`. */
export async function standingIn(
  panePid: number,
  pid: number,
): Promise<"foreground" | "background" | "elsewhere" | "ended"> {
  const [first, own] = await Promise.all([processFacts(panePid), processFacts(pid)]);
  if (!own) return "ended";
  if (own.terminal === null || own.terminal !== first?.terminal) return "elsewhere";
  return own.foreground ? "foreground" : "background";
}
