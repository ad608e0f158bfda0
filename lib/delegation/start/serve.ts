import type { ChildProcess } from "node:child_process";
import { STARTERS } from "@/lib/harnesses/start-registry";
import type { Duty } from "@/lib/link/duty";
import type { Machine } from "@/lib/link/link";
import type { Run } from "@/lib/link/server/starts";
import { line } from "@/lib/recovery/text/quote";
import { redactText } from "@/lib/transcripts/redact";
import { beginRun, reportEnd, seatByOutput } from "./begin";
import { currentOffer } from "./offer";
import { isStillRunning, printed, runFolder, textInEvents } from "./process";

/** Neither a program's end nor a new one on the PATH is announced. */
const REST_MS = { starting: 100, running: 1000, idle: 60_000 };

/** How a run ended, in the program's words and never the agent's. Null if well. Its exit is unknown after a restart. */
function faultOf(home: string, { id, harness }: Run, child: ChildProcess | undefined): string | null {
  if (child?.signalCode) return `it was stopped by ${child.signalCode}`;
  const folder = runFolder(home, id);
  const events = printed(folder, "stdout", "last");
  const reported = textInEvents(events, (event) => STARTERS.get(harness)?.faultIn(event));
  const said = reported ?? (child?.exitCode ? printed(folder, "stderr", "last").at(-1) : undefined);
  const parts = [child?.exitCode && `exit code ${child.exitCode}`, said && line(redactText(said), 300)];
  return parts.filter(Boolean).join(", ") || null;
}

/** Each call looks after this machine's started agents once, and returns how long it may then rest. */
export function createStarter(machine: Machine): () => Promise<number> {
  const { env, home, link } = machine;
  const children = new Map<string, ChildProcess>();

  /** True while it runs. */
  async function follow(run: Run): Promise<boolean> {
    const child = children.get(run.id);
    const running = child
      ? child.exitCode === null && child.signalCode === null
      : isStillRunning(runFolder(home, run.id));
    if (!run.seated) await seatByOutput(machine, run);
    // Only a child is ever signalled. A number from before a restart may be another program's by now.
    if (running && run.withdrawn) child?.kill();
    if (running) return true;
    await reportEnd(machine, run, true, faultOf(home, run, child));
    children.delete(run.id);
    return false;
  }

  return async () => {
    const offer = currentOffer(env);
    const starts = await link.call("starts", { offer });
    let running = 0;
    let starting = false;
    for (const run of starts.running) {
      if (!(await follow(run))) continue;
      running++;
      starting ||= !run.seated;
    }
    for (const run of starts.waiting) {
      const child = running < (offer?.limit ?? Infinity) && (await beginRun(machine, run));
      if (!child) continue;
      children.set(run.id, child);
      running++;
      starting = true;
    }
    return starting ? REST_MS.starting : running > 0 ? REST_MS.running : REST_MS.idle;
  };
}

/** Starts the fresh agents that were asked of this machine. They outlive the collector. */
export function startingAgents(machine: Machine): Duty {
  return { what: "start agents", on: ["action", "settings", "local-settings"], run: createStarter(machine) };
}
