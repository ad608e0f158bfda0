import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { fromJson } from "@/lib/db/json";
import { wasPurged } from "@/lib/privacy/purge/tombstones";
import { refreshRules } from "@/lib/privacy/rules/in-force";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { redactRecordLine } from "@/lib/transcripts/redact";
import type { OwnRules } from "@/lib/transcripts/redact/own";
import { type RawRecord, toRawRecord } from "./archive/digests";
import {
  type Batch,
  batchSchema,
  type LostLines,
  progressSchema,
  type Receipt,
  receiptSchema,
} from "./batch";
import { commitBatch } from "./commit";
import { checkpointIfDue } from "./derived";
import { prepareBatch } from "./prepare";
import { reassessSeat } from "./reassess";
import { findOwnSource, hostOf, requireOwnSession } from "./sender";
import { cursorOf } from "./sources";

const MAX_ATTEMPTS = 50;

/** The digest stays, so that a record is still known as a copy after the team's rules have changed. */
function underRules(record: RawRecord, rules: OwnRules): RawRecord {
  const line = rules.record(record.line);
  return line === record.line ? record : { ...record, line, value: JSON.parse(line) };
}

function parseRecords({ caller }: Context, batch: Batch): RawRecord[] {
  // Another machine may run an older version, whose rules miss what ours catch.
  const lines =
    caller.kind === "system" ? batch.records : batch.records.map((line) => redactRecordLine(line));
  return lines.map((line, index) => {
    const value = parseObject(line);
    if (value) return toRawRecord(line, value);
    throw new WatchbillError("invalid_input", `records.${index}: expected a JSON object.`);
  });
}

async function take(
  ctx: Context,
  batch: Batch,
  parsed: readonly RawRecord[],
  attempt: number,
): Promise<Receipt> {
  const host = await hostOf(ctx);
  const source = await findOwnSource(ctx, host, batch.path);
  if (!isDeepStrictEqual(cursorOf(source), batch.follows)) return { taken: false, added: 0 };
  if (batch.opening && (await wasPurged(ctx.store.read, batch.opening, new Date(batch.modifiedAt)))) {
    return { taken: false, added: 0, purged: true };
  }

  const rules = await refreshRules(ctx.home);
  const records = rules ? parsed.map((record) => underRules(record, rules)) : parsed;
  const prepared = await prepareBatch(ctx, host, batch, records, source);
  requireOwnSession(ctx, prepared.target.stored);
  const session = await ctx.store.write(async (tx) =>
    // A purge that has begun meanwhile may have looked here already.
    (await refreshRules(ctx.home)) === rules ? commitBatch(tx, ctx, host, batch, source, prepared) : null,
  );
  if (!session) {
    if (attempt < MAX_ATTEMPTS) return take(ctx, batch, parsed, attempt + 1);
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
  allow: ["machine", "seat"],
  input: batchSchema,
  output: receiptSchema,
  run: (ctx, batch) => take(ctx, batch, parseRecords(ctx, batch), 1),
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
