import { isDeepStrictEqual } from "node:util";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { type RawRecord, toRawRecord } from "./archive/digests";
import { type Batch, batchSchema, type Receipt, receiptSchema } from "./batch";
import { commitBatch } from "./commit";
import { checkpointIfDue } from "./derived";
import { prepareBatch } from "./prepare";
import { reassessSeat } from "./reassess";
import { cursorOf, findSource } from "./sources";

const MAX_ATTEMPTS = 50;

function parseRecords(batch: Batch): RawRecord[] {
  return batch.records.map((line, index) => {
    const value = parseObject(line);
    if (value) return toRawRecord(line, value);
    throw new WatchbillError("invalid_input", `records.${index}: expected a JSON object.`);
  });
}

async function take(
  ctx: Context,
  batch: Batch,
  records: readonly RawRecord[],
  attempt: number,
): Promise<Receipt> {
  const host = ctx.caller.kind === "machine" ? ctx.caller.host : ctx.host;
  const source = await findSource(ctx.store.read, host, batch.path);
  if (!isDeepStrictEqual(cursorOf(source), batch.follows)) return { taken: false, added: 0 };

  const prepared = await prepareBatch(ctx, host, batch, records, source);
  const session = await ctx.store.write((tx) => commitBatch(tx, ctx, host, batch, source, prepared));
  if (!session) {
    if (attempt < MAX_ATTEMPTS) return take(ctx, batch, records, attempt + 1);
    throw new WatchbillError("conflict", "Another program keeps writing to this session. Try again later.");
  }

  const { growth, target, added } = prepared;
  if (growth) {
    await checkpointIfDue(ctx, { ...session, ...growth.columns }, target.stored, growth.health);
    // Where this session compacted says where the seat's others will.
    if (growth.folded.compactions.some(({ trigger }) => trigger === "auto")) {
      await reassessSeat(ctx, session.seatId);
    }
  }
  return { taken: true, added };
}

export const ingestBatch = defineOperation({
  name: "transcripts.ingest",
  summary: "Archive a batch of redacted records with its cursor. Sending it again changes nothing.",
  allow: ["machine"],
  input: batchSchema,
  output: receiptSchema,
  run: (ctx, batch) => take(ctx, batch, parseRecords(batch), 1),
});
