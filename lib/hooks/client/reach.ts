import { readFileSync } from "node:fs";
import type { Env } from "@/lib/core/context";
import { writePrivateFile } from "@/lib/core/home";
import type { HookDialect, Moment, Whereabouts } from "@/lib/harnesses/hook-dialect";
import type { MachineRoute } from "@/lib/wake/routes";
import { runTmux, standingIn } from "./pane";
import type { Call } from "./payload";
import { isRunning } from "./processes";
import { type SessionName, sessionFile } from "./session-files";

/** How this machine gets at a session. Only its `routes` go to the server. */
export interface Reach extends Whereabouts {
  cwd: string | null;
  transcriptPath: string | null;
}

const REPORTED_AT: readonly Moment[] = ["start", "prompt", "stop"];
const PANE_WITHIN_MS = 500;

/** Null for a session whose hook has not run on this machine. */
export function readReach(env: Env, session: SessionName): Reach | null {
  try {
    const reach: Reach = JSON.parse(readFileSync(sessionFile(env, session, "reach.json"), "utf8"));
    return Array.isArray(reach.routes) ? reach : null;
  } catch {
    return null;
  }
}

/** Asks tmux only about a process that is not known to be in the pane. */
async function inheritedPane(env: Env, { pid, tmux }: Whereabouts, known: Reach | null): Promise<boolean> {
  if (!tmux || pid === undefined) return false;
  if (known?.pid === pid && known.tmux?.pane === tmux.pane && known.tmux.socket === tmux.socket) return false;
  const asked = ["display-message", "-p", "-t", tmux.pane, "#{pane_pid}"];
  try {
    const panePid = Number(await runTmux(tmux, env, asked, PANE_WITHIN_MS));
    return ["elsewhere", "ended"].includes(await standingIn(panePid, pid));
  } catch (error) {
    // A tmux that was only slow is asked again before any key is pressed.
    return !(error as { killed?: boolean }).killed;
  }
}

/** Brings the session's file up to date. Undefined when this call says nothing of its routes. */
export async function keepReach(
  env: Env,
  dialect: HookDialect,
  { report, cwd, transcriptPath }: Call,
): Promise<MachineRoute[] | undefined> {
  if (!dialect.whereabouts || report.subagent || !REPORTED_AT.includes(report.moment)) return undefined;
  const known = readReach(env, report);
  let found = await dialect.whereabouts(env, { sessionId: report.sessionId, cwd, transcriptPath });
  if (await inheritedPane(env, found, known))
    found = { ...found, tmux: undefined, routes: found.routes.filter((route) => route !== "tmux") };

  // A headless run that resumes a session takes nothing from the terminal in which that is still open.
  const heldElsewhere = known?.tmux && known.pid && known.pid !== found.pid && isRunning(known.pid);
  if (heldElsewhere && found.routes.length === 0) return undefined;

  const text = JSON.stringify({ ...found, cwd, transcriptPath });
  if (text !== JSON.stringify(known)) writePrivateFile(sessionFile(env, report, "reach.json"), text);
  return found.routes;
}
