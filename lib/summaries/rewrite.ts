import { z } from "zod";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Prisma, Summary } from "@/lib/db/types";
import { chat } from "@/lib/models/chat";
import { type Endpoint, endpointOf, isStillSet } from "@/lib/models/endpoint";
import { clearFault, faultOf, noteFault } from "@/lib/models/faults";
import { ModelFault } from "@/lib/models/request";
import { readSetting, writeSetting } from "@/lib/settings/store";
import { readRecord } from "./draw";
import { presentSummary } from "./find";
import { MODEL_WINDOW_MS } from "./finished";
import { textColumns } from "./store";
import { INSTRUCTIONS, inputFor, readReply } from "./wording";

export const MAX_A_DAY = 200;
const PATIENCE_MS = 120_000;
/** Failures in a row after which a refused session keeps the record's summary. */
const MAX_REFUSALS = 2;
const SPENT_SETTING = "models.chat.spent";

const spentSchema = z.object({ day: z.string(), requests: z.number() });

export function awaitingModel(now: Date): Prisma.SummaryWhereInput {
  return { awaitsModel: true, at: { gt: new Date(now.getTime() - MODEL_WINDOW_MS) } };
}

/** Counted before the request, so that failures count too. False once the day's allowance is used up. */
function spend(ctx: Runtime): Promise<boolean> {
  const day = ctx.now().toISOString().slice(0, 10);
  return ctx.store.write(async (tx) => {
    const spent = await readSetting(tx, SPENT_SETTING, spentSchema);
    const requests = spent?.day === day ? spent.requests : 0;
    if (requests < MAX_A_DAY) await writeSetting(tx, SPENT_SETTING, { day, requests: requests + 1 });
    return requests < MAX_A_DAY;
  });
}

async function rewrite(ctx: Runtime, endpoint: Endpoint, row: Summary): Promise<void> {
  const drawn = presentSummary(row);
  const input = inputFor(drawn, (await readRecord(ctx.store.read, row)).turns);
  const reply = readReply(await chat(endpoint, INSTRUCTIONS, input, PATIENCE_MS));
  if (!reply) throw new ModelFault("The chat endpoint's reply held no summary. Try another model.", true);
  const text = textColumns({ ...drawn, title: reply.title ?? drawn.title, outcome: reply.outcome });
  await ctx.store.write(async (tx) => {
    await clearFault(tx, ctx, "chat");
    // A purge may have taken something out of the record while the model was reading it.
    if (inputFor(drawn, (await readRecord(tx, row)).turns) !== input) return;
    await tx.summary.updateMany({
      where: { seq: row.seq, words: row.words },
      data: { ...text, source: "model", model: endpoint.model, awaitsModel: false },
    });
    await recordChange(tx, ctx, "memory", row.seatId);
  });
}

/** Has the chat endpoint, if there is one, word the summaries of sessions that finished lately. Returns how long it may rest. */
export async function rewriteByModel(ctx: Runtime, stopped?: AbortSignal): Promise<number> {
  const db = ctx.store.read;
  const endpoint = await endpointOf(ctx, "chat");
  if (!endpoint || endpoint.flaw) return Infinity;
  const fault = await faultOf(db, endpoint);
  if (fault && fault.retryAt > ctx.now().getTime()) return fault.retryAt - ctx.now().getTime();
  while (!stopped?.aborted && (await isStillSet(ctx, endpoint))) {
    const row = await db.summary.findFirst({ where: awaitingModel(ctx.now()), orderBy: { at: "desc" } });
    if (!row || !(await spend(ctx))) break;
    try {
      await rewrite(ctx, endpoint, row);
    } catch (error) {
      if (!(error instanceof ModelFault)) throw error;
      if (error.mayBeTheInput && (fault?.failures ?? 0) >= MAX_REFUSALS) {
        await ctx.store.write((tx) =>
          tx.summary.updateMany({ where: { seq: row.seq }, data: { awaitsModel: false } }),
        );
      }
      await noteFault(ctx, endpoint, error.message);
      return 0;
    }
  }
  return Infinity;
}
