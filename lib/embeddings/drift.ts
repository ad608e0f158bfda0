import type { Runtime } from "@/lib/core/context";
import { clip } from "@/lib/core/text";
import { fromJson, toJson } from "@/lib/db/json";
import type { Prisma } from "@/lib/db/types";
import { type Cosine, digestOfTask, MIN_WORK, stepsOf, taskOf } from "@/lib/health/drift";
import type { Tracker } from "@/lib/health/tracker";
import { issueOf, withTask } from "@/lib/ingest/basis";
import type { FoldState } from "@/lib/ingest/fold/state";
import { reassessSession } from "@/lib/ingest/reassess";
import { basisOf, findStored, isOutdated } from "@/lib/ingest/stored";
import type { Endpoint } from "@/lib/models/endpoint";
import { ModelFault } from "@/lib/models/request";
import { liveSince } from "@/lib/seats/presence";
import { redactText } from "@/lib/transcripts/redact";
import { embed, PATIENT_MS } from "./embed";
import { enterSpace } from "./space";
import { MAX_TEXT } from "./text";
import { cosine } from "./vector";

const MEASURE_EVERY_MS = 30_000;
const MAX_STEP = 150;

/** `cosine` is null where there was nothing to compare. */
type Measured = { cosine: Cosine | null; at: number; activeAt: number; space: string };

function liveSessions(
  ctx: Runtime,
): Promise<{ id: string; lastActivityAt: Date; cosine: Prisma.JsonValue }[]> {
  return ctx.store.read.session.findMany({
    where: { role: "main", activity: { not: "ended" }, lastActivityAt: { gt: liveSince(ctx.now()) } },
    select: { id: true, lastActivityAt: true, cosine: true },
  });
}

async function record(ctx: Runtime, id: string, measured: Measured | null): Promise<void> {
  await ctx.store.write((tx) => tx.session.updateMany({ where: { id }, data: { cosine: toJson(measured) } }));
  await reassessSession(ctx, id);
}

async function measure(ctx: Runtime, endpoint: Endpoint, id: string): Promise<Cosine | null> {
  const session = await findStored(ctx.store.read, { id });
  if (!session || isOutdated(session) || session.archive.records === 0) return null;
  const state: FoldState = JSON.parse(session.archive.fold);
  const tracker = fromJson<Tracker>(session.tracker);
  const task = taskOf(issueOf(await withTask(ctx, await basisOf(ctx, session), state), state), tracker.task);
  if (!task || tracker.work.length < MIN_WORK) return null;
  const work = tracker.work
    .map((step) => clip(step, MAX_STEP))
    .reverse()
    .join("\n");
  const texts = [task.text, work].map((text) => clip(redactText(text), MAX_TEXT));
  const answer = await embed(endpoint, texts, PATIENT_MS).catch((error: unknown) => {
    if (error instanceof ModelFault && error.mayBeTheInput) return null;
    throw error;
  });
  if (!answer) return null;
  await ctx.store.write((tx) => enterSpace(tx, ctx, endpoint, answer.probe));
  const [ofTask = [], ofWork = []] = answer.vectors;
  return { value: cosine(ofTask, ofWork), task: digestOfTask(task.text), steps: stepsOf(tracker) };
}

/** For each live session that has worked since it was last measured. Returns how long until one that must wait is due. */
export async function measureDrift(ctx: Runtime, endpoint: Endpoint, space: string): Promise<number> {
  let nextAt = Infinity;
  for (const { id, lastActivityAt, cosine: stored } of await liveSessions(ctx)) {
    const last = fromJson<Measured | null>(stored);
    const now = { at: ctx.now().getTime(), activeAt: lastActivityAt.getTime(), space };
    if (last?.space === space && last.activeAt === now.activeAt) continue;
    if (last?.space === space && now.at - last.at < MEASURE_EVERY_MS)
      nextAt = Math.min(nextAt, last.at + MEASURE_EVERY_MS);
    else await record(ctx, id, { ...now, cosine: await measure(ctx, endpoint, id) });
  }
  return nextAt - ctx.now().getTime();
}

/** Puts live sessions back on words. */
export async function forgetDrift(ctx: Runtime): Promise<void> {
  for (const { id, cosine: stored } of await liveSessions(ctx)) if (stored) await record(ctx, id, null);
}
