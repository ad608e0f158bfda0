import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { fromJson } from "@/lib/db/json";
import { correctBatch } from "@/lib/machines/clock/batch";
import { nestsTooDeep, parseObject } from "@/lib/transcripts/lines/salvage";
import { redactRecordLine } from "@/lib/transcripts/redact";
import { type RawRecord, toRawRecord } from "./archive/digests";
import { type Batch, batchSchema, type LostLines, progressSchema, receiptSchema } from "./batch";
import { findOwnSource, hostOf } from "./sender";
import { cursorOf } from "./sources";
import { takeBatch } from "./take";

function parseRecords({ caller }: Context, batch: Batch): RawRecord[] {
  // Another machine may run an older version, whose rules miss what ours catch.
  const lines =
    caller.kind === "system" ? batch.records : batch.records.map((line) => redactRecordLine(line));
  return lines.map((line, index) => {
    const value = parseObject(line);
    if (value) return toRawRecord(line, value);
    if (nestsTooDeep(line)) throw new WatchbillError("too_large", `records.${index}: it nests too deep.`);
    throw new WatchbillError("invalid_input", `records.${index}: expected a JSON object.`);
  });
}

export const ingestBatch = defineOperation({
  name: "transcripts.ingest",
  summary: "Archive a batch of redacted records with its cursor. Sending it again changes nothing.",
  allow: ["machine", "seat"],
  input: batchSchema,
  output: receiptSchema,
  run: async (ctx, batch) => takeBatch(ctx, ...(await correctBatch(ctx, batch, parseRecords(ctx, batch)))),
});

export const readProgress = defineOperation({
  name: "transcripts.progress",
  summary: "How far one of the caller's files has been archived. The server never opens it.",
  allow: ["machine", "seat"],
  input: batchSchema.pick({ path: true }),
  output: z.object({ progress: progressSchema.nullable() }),
  async run(ctx, { path }) {
    const source = await findOwnSource(ctx, await hostOf(ctx), path);
    const cursor = cursorOf(source);
    if (!source || !cursor) return { progress: null };
    const { torn, oversize, undecodable, tornTail } = fromJson<LostLines>(source.problems);
    return {
      progress: {
        cursor,
        stamp: source.stamp,
        missing: source.missingAt !== null,
        lost: { torn, oversize, undecodable, tornTail },
      },
    };
  },
});
