import { readLocalSettings } from "@/lib/client/local-settings";
import type { ProcessState, Rewake } from "@/lib/harnesses/hook-dialect";
import { exchange } from "../exchange";
import { type Line, openLine } from "../line";
import { type Call, readCall } from "../payload";
import { lifeOf } from "../processes";
import { connectionOf, drain, type HookRun, isLeftAlone, spoolOf } from "../run";
import { claimProcess } from "./claim";
import { pollForWake } from "./poll";
import { watchSession } from "./watch";

export type WaiterRun = Pick<HookRun, "harness" | "dialect" | "input" | "env" | "errands">;

const REPORT_WITHIN_MS = 10_000;

async function waitFor(run: WaiterRun, call: Call, rewake: Rewake, pid: number): Promise<string | null> {
  const { harness, env, errands } = run;
  const { sessionId, seat, moment } = call.report;
  const isAlive = await lifeOf(pid);
  const claim = claimProcess(env, harness, pid);
  process.once("exit", claim.release);

  const isOwned = async (): Promise<boolean> => claim.holds() && isAlive();
  const isWanted = async (): Promise<boolean> => !isLeftAlone(run, call, readLocalSettings(env)) && isOwned();
  const state = (): ProcessState | null => rewake.stateOf(env, pid);
  const line = (withinMs: number): Line => openLine(connectionOf(run), Date.now() + withinMs);

  // The server wakes only a session that it knows to be idle. It may have been away at the last stop, and after
  // Escape no hook runs at all.
  async function catchUp(turnEnded: boolean): Promise<boolean> {
    const spool = spoolOf(run);
    if (!(turnEnded || spool.entries(call).some(({ own }) => own)) || !(await isWanted())) return true;
    await drain(line(REPORT_WITHIN_MS), { spool, call, errands });
    const idle: Call = { ...call, report: { harness, sessionId, seat, moment: "idle", mute: true } };
    if (turnEnded && state()?.doing === "nothing") await exchange(line(REPORT_WITHIN_MS), errands, idle, {});
    return true;
  }
  const ended = watchSession({
    sessionId,
    inTurn: moment === "prompt",
    isWanted: isOwned,
    state,
    catchUp: (turnEnded) => catchUp(turnEnded).catch(() => false),
  });
  return pollForWake({ session: { harness, sessionId }, line, ended, isWanted, state });
}

/** Resolves with a wake's text, or with null when this session is not to be woken by this process. Never throws. */
export async function awaitWake(run: WaiterRun): Promise<string | null> {
  const { harness, dialect, input, env } = run;
  const { rewake } = dialect;
  try {
    const pid = rewake?.processOf(env);
    const call = readCall(harness, dialect, input, env);
    if (!rewake?.events.includes(call?.event ?? "") || pid === undefined || !call || call.report.subagent)
      return null;
    return isLeftAlone(run, call, readLocalSettings(env)) ? null : await waitFor(run, call, rewake, pid);
  } catch {
    return null;
  }
}
