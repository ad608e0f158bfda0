import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { watchedPaths } from "@/lib/collector/folders";
import type { Context } from "@/lib/core/context";
import { storable } from "@/lib/core/text";
import type { Prisma } from "@/lib/db/types";
import { checkoutOf, giverOf } from "@/lib/delegation/giver";
import { seatSession } from "@/lib/delegation/start/bind";
import { endRun } from "@/lib/delegation/start/end";
import { offerSchema, reportOffer } from "@/lib/delegation/start/offer";
import { promptFor } from "@/lib/delegation/start/prompt";
import { moveStage, RUNNING, type Start, startsOn, WAITING } from "@/lib/delegation/start/stages";
import { openingSchema } from "@/lib/ingest/batch";
import { redactText } from "@/lib/transcripts/redact";
import { readWakeSettings } from "@/lib/wake/settings";
import { defineLinkOperation, idField, NOTHING } from "./define";

const WITHDRAWN = ["cancelled", "expired"];

const runSchema = z.object({
  id: z.string(),
  name: z.string(),
  harness: z.string(),
  dir: z.string().nullable().describe("The giver's checkout."),
  seated: z.boolean().describe("Its session is known."),
  withdrawn: z.boolean(),
});
export type Run = z.infer<typeof runSchema>;

const giverSchema = z.object({
  name: z.string(),
  dir: z.string().nullable().describe("Its seat's folder."),
  harness: z.string().nullable(),
  transcripts: z.array(z.string()),
  watched: z.array(z.string()),
});
/** What a machine can check a checkout against. */
export type GiverFacts = z.infer<typeof giverSchema>;

function findStarts({ store, host }: Context, where: Prisma.ActionWhereInput): Promise<Start[]> {
  return store.read.action.findMany({
    where: { ...startsOn(host), ...where },
    include: { target: true },
    orderBy: { seq: "asc" },
  });
}

async function asRun(ctx: Context, start: Start): Promise<Run> {
  const { id, target, sessionId, state } = start;
  const dir = checkoutOf(await giverOf(ctx.store.read, start));
  return {
    id,
    name: target.name,
    harness: target.harness,
    dir,
    seated: sessionId !== null,
    withdrawn: WITHDRAWN.includes(state),
  };
}

export const listStarts = defineLinkOperation({
  name: "starts",
  summary:
    "Say which agents the machine will start, if any. Answers with those that run there and those that wait.",
  input: z.strictObject({ offer: offerSchema.nullable() }),
  output: z.object({ running: z.array(runSchema), waiting: z.array(runSchema) }),
  async run(ctx, { offer }) {
    await reportOffer(ctx, offer);
    const running = await findStarts(ctx, RUNNING);
    const waiting = await findStarts(ctx, WAITING);
    const paused = waiting.length > 0 && (await readWakeSettings(ctx.store.read)).paused;
    for (const start of paused ? waiting : []) {
      if (start.stage !== "paused") await ctx.store.write((tx) => moveStage(tx, ctx, start, "paused"));
    }
    const asRuns = (starts: Start[]): Promise<Run[]> => Promise.all(starts.map((start) => asRun(ctx, start)));
    return { running: await asRuns(running), waiting: paused ? [] : await asRuns(waiting) };
  },
});

export const takeStart = defineLinkOperation({
  name: "start",
  summary:
    "Take a waiting start. It is taken before the program runs, so a crash in between loses it instead of doubling it.",
  input: z.strictObject({ id: idField }),
  output: z.object({ taken: z.object({ prompt: z.string(), giver: giverSchema }).nullable() }),
  async run(ctx, { id }) {
    const db = ctx.store.read;
    const [start] = await findStarts(ctx, { id, ...WAITING });
    if (!start || (await readWakeSettings(db)).paused) return { taken: null };
    const { seat, session } = await giverOf(db, start);
    const sources = session
      ? await db.source.findMany({ where: { sessionId: session.id, host: ctx.host } })
      : [];
    const giver = {
      ...{ name: seat.name, dir: seat.dir, harness: session?.harness ?? null },
      transcripts: sources.flatMap(({ path }) => path ?? []),
      watched: await watchedPaths(ctx),
    };
    const prompt = await promptFor(db, start);
    return ctx.store.write(async (tx) => {
      if (!(await moveStage(tx, ctx, start, "running"))) return { taken: null };
      const { name, harness } = start.target;
      await recordAudit(tx, ctx, "agents.start", name, `${harness}, for ${start.requestedBy}`);
      return { taken: { prompt, giver } };
    });
  },
});

export const seatStart = defineLinkOperation({
  name: "start-session",
  summary: "A started agent has printed its session's id.",
  input: openingSchema.pick({ checkout: true, remoteUrl: true }).extend({ id: idField, sessionId: idField }),
  output: NOTHING,
  async run(ctx, { id, sessionId, ...place }) {
    for (const start of await findStarts(ctx, { id, ...RUNNING }))
      await seatSession(ctx, start, sessionId, place);
    return {};
  },
});

export const endStart = defineLinkOperation({
  name: "start-ended",
  summary: "A started agent's program has ended, or could not be run. Saying it again changes nothing.",
  input: z.strictObject({ id: idField, ran: z.boolean(), fault: z.string().max(2000).nullable() }),
  output: NOTHING,
  async run(ctx, { id, ran, fault }) {
    const cause = fault && storable(redactText(fault));
    const ending = ran && cause ? ` (${cause})` : "";
    for (const start of await findStarts(ctx, { id, ...RUNNING })) {
      const { name } = start.target;
      const failure = ran
        ? `${name} ended without accepting the work${ending}.`
        : `${name} was not started: ${cause}`;
      await endRun(ctx, start, failure, ending);
    }
    return {};
  },
});
