import type { ChildProcess } from "node:child_process";
import { createLocator } from "@/lib/collector/opening";
import { isWatchbillError, WatchbillError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { STARTERS } from "@/lib/harnesses/start-registry";
import type { Answered, Machine } from "@/lib/link/link";
import type { Run } from "@/lib/link/server/starts";
import { environmentFor } from "./environment";
import { folderToStartIn } from "./folder";
import { currentOffer, findProgram } from "./offer";
import {
  type Command,
  launch,
  noteProcess,
  printed,
  removeRunFolder,
  runFolder,
  textInEvents,
} from "./process";

type Taken = NonNullable<Answered<"start">["taken"]>;

/** Nothing in it comes from the request, but for the prompt. */
async function commandFor(
  { env, home, host }: Machine,
  run: Run,
  { giver, prompt }: Taken,
): Promise<Command> {
  const starter = STARTERS.get(run.harness);
  if (!starter || !currentOffer(env)) {
    throw new WatchbillError("conflict", `starting agents is no longer enabled on ${host}.`);
  }
  const path = findProgram(env, starter.program);
  if (!path)
    throw new WatchbillError("conflict", `${starter.program} is not on the PATH of Watchbill on ${host}.`);
  const cwd = await folderToStartIn(env, run.dir, giver);
  return { path, args: starter.args, cwd, env: environmentFor(env, home, run.id), prompt };
}

export async function reportEnd(
  { home, link }: Machine,
  { id }: Run,
  ran: boolean,
  fault: string | null,
): Promise<void> {
  await link.call("start-ended", { id, ran, fault });
  removeRunFolder(runFolder(home, id));
}

export async function beginRun(machine: Machine, run: Run): Promise<ChildProcess | null> {
  const folder = runFolder(machine.home, run.id);
  const { taken } = await machine.link.call("start", { id: run.id });
  if (!taken) return null;
  try {
    noteProcess(folder, process.pid);
    return await launch(folder, await commandFor(machine, run, taken));
  } catch (error) {
    if (!isWatchbillError(error)) log.warn({ err: error, seat: run.name }, "cannot start an agent");
    const { code = "see the collector's log" } = error as NodeJS.ErrnoException;
    const cause = isWatchbillError(error) ? error.message : `its program could not be run (${code}).`;
    await reportEnd(machine, run, false, cause);
    return null;
  }
}

/** Its first hook does this sooner. But Codex skips hooks that nobody has trusted, and its tools must still act as its own seat. */
export async function seatByOutput({ home, link }: Machine, { id, harness, dir }: Run): Promise<void> {
  const output = printed(runFolder(home, id), "stdout", "first");
  const sessionId = textInEvents(output, (event) => STARTERS.get(harness)?.sessionIdIn(event));
  if (sessionId) await link.call("start-session", { id, sessionId, ...(await createLocator()(dir)) });
}
