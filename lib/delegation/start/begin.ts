import type { ChildProcess } from "node:child_process";
import { recordAudit } from "@/lib/audit/record";
import { createLocator } from "@/lib/collector/opening";
import type { Context } from "@/lib/core/context";
import { isWatchbillError, WatchbillError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { STARTERS } from "@/lib/harnesses/start-registry";
import { openSession } from "@/lib/ingest/open-session";
import { moveSessionTo } from "@/lib/sessions/move";
import { checkoutOf, giverOf } from "../giver";
import { seatOfStart } from "./bind";
import { endRun } from "./end";
import { environmentFor } from "./environment";
import { folderToStartIn } from "./folder";
import { currentOffer, findProgram } from "./offer";
import { type Command, launch, noteProcess, printed, runFolder, textInEvents } from "./process";
import { promptFor } from "./prompt";
import { moveStage, type Start } from "./stages";

/** Nothing in it comes from the request, but for the prompt. */
async function commandFor(ctx: Context, start: Start): Promise<Command> {
  const { env, home, host } = ctx;
  const starter = STARTERS.get(start.target.harness);
  if (!starter || !currentOffer(env)) {
    throw new WatchbillError("conflict", `starting agents is no longer enabled on ${host}.`);
  }
  const path = findProgram(env, starter.program);
  if (!path)
    throw new WatchbillError("conflict", `${starter.program} is not on the PATH of watchbill serve.`);
  return {
    path,
    args: starter.args,
    cwd: await folderToStartIn(ctx, await giverOf(ctx.store.read, start)),
    env: environmentFor(env, home, start.id),
    prompt: await promptFor(ctx.store.read, start),
  };
}

/** The start is taken before the program runs, so a crash in between loses it instead of doubling it. */
export async function beginRun(ctx: Context, start: Start): Promise<ChildProcess | null> {
  const folder = runFolder(ctx.home, start.id);
  const { name, harness } = start.target;
  const taken = await ctx.store.write(async (tx) => {
    if (!(await moveStage(tx, ctx, start, "running"))) return false;
    noteProcess(folder, process.pid);
    await recordAudit(tx, ctx, "agents.start", name, `${harness}, for ${start.requestedBy}`);
    return true;
  });
  if (!taken) return null;
  try {
    return await launch(folder, await commandFor(ctx, start));
  } catch (error) {
    if (!isWatchbillError(error)) log.warn({ err: error, seat: name }, "cannot start an agent");
    const { code = "see the server's log" } = error as NodeJS.ErrnoException;
    const cause = isWatchbillError(error) ? error.message : `its program could not be run (${code}).`;
    await endRun(ctx, start, `${name} was not started: ${cause}`);
    return null;
  }
}

/** Its first hook does this sooner. But Codex skips hooks that nobody has trusted, and its tools must still act as its own seat. */
export async function seatByOutput(ctx: Context, start: Start): Promise<void> {
  const { harness, host } = start.target;
  const output = printed(runFolder(ctx.home, start.id), "stdout", "first");
  const sessionId = textInEvents(output, (event) => STARTERS.get(harness)?.sessionIdIn(event));
  const seat = sessionId && (await seatOfStart(ctx, start.id, { host, harness, sessionId }));
  if (!seat) return;
  const cwd = checkoutOf(await giverOf(ctx.store.read, start));
  const place = await createLocator()(cwd);
  await openSession(
    ctx,
    host,
    { harness, sessionId, role: "main", parentSessionId: null, cwd, ...place },
    seat,
  );
  // Its transcript may have been read first, and placed by its folder.
  const where = { harness_externalId: { harness, externalId: sessionId } };
  const session = await ctx.store.read.session.findUniqueOrThrow({ where });
  if (session.seatId !== seat.id) await moveSessionTo(ctx, session.id, seat);
}
