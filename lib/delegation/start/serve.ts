import type { ChildProcess } from "node:child_process";
import { runOnChanges } from "@/lib/changes/alarm";
import type { Context } from "@/lib/core/context";
import { readWakeSettings } from "@/lib/wake/settings";
import { beginRun, seatByOutput } from "./begin";
import { endRun, faultOf } from "./end";
import { currentOffer, reportOffer } from "./offer";
import { isStillRunning, runFolder } from "./process";
import { moveStage, RUNNING, type Start, startsOn, WAITING } from "./stages";

/** Neither settings.json nor a program's end is in the change log. */
const REST_MS = 1000;
const WHILE_STARTING_MS = 100;
const WITHDRAWN = ["cancelled", "expired"];

/** Each call looks after this machine's started agents once, and returns how long it may then rest. */
export function createStarter(ctx: Context): () => Promise<number> {
  const children = new Map<string, ChildProcess>();
  const starts = (where: typeof WAITING | typeof RUNNING): Promise<Start[]> =>
    ctx.store.read.action.findMany({
      where: { ...startsOn(ctx.host), ...where },
      include: { target: true },
      orderBy: { seq: "asc" },
    });

  /** True while it runs. */
  async function follow(start: Start): Promise<boolean> {
    const child = children.get(start.id);
    const running = child
      ? child.exitCode === null && child.signalCode === null
      : isStillRunning(runFolder(ctx.home, start.id));
    if (!start.sessionId) await seatByOutput(ctx, start);
    // Only a child is ever signalled. A number from before a restart may be another program's by now.
    if (running && WITHDRAWN.includes(start.state)) child?.kill();
    if (running) return true;
    const fault = faultOf(ctx, start, child);
    const ending = fault ? ` (${fault})` : "";
    await endRun(ctx, start, `${start.target.name} ended without accepting the work${ending}.`, ending);
    children.delete(start.id);
    return false;
  }

  return async () => {
    const offer = currentOffer(ctx.env);
    await reportOffer(ctx, offer);
    let running = 0;
    let starting = false;
    for (const start of await starts(RUNNING)) {
      if (!(await follow(start))) continue;
      running++;
      starting ||= !start.sessionId;
    }
    for (const start of await starts(WAITING)) {
      if ((await readWakeSettings(ctx.store.read)).paused) {
        if (start.stage !== "paused") await ctx.store.write((tx) => moveStage(tx, ctx, start, "paused"));
      } else if (running < (offer?.limit ?? Infinity)) {
        const child = await beginRun(ctx, start);
        if (!child) continue;
        children.set(start.id, child);
        running++;
        starting = true;
      }
    }
    return starting ? WHILE_STARTING_MS : REST_MS;
  };
}

/** Starts the fresh agents that were asked of this machine, until the signal. They outlive it. */
export function serveStarts(ctx: Context, signal: AbortSignal): Promise<void> {
  const run = createStarter(ctx);
  return runOnChanges(
    ctx.store,
    { what: "start agents", concerns: ({ topic }) => topic === "action", run },
    signal,
  );
}
