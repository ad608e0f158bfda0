import type { Context } from "@/lib/core/context";
import type { RawRecord } from "@/lib/ingest/archive/digests";
import type { Batch } from "@/lib/ingest/batch";
import type { FoldState } from "@/lib/ingest/fold/state";
import { hostOf } from "@/lib/ingest/sender";
import { clockOf } from "./measure";

async function archivedUntil(ctx: Context, { path }: Batch): Promise<number> {
  const archive = await ctx.store.read.archive.findFirst({
    where: { session: { sources: { some: { host: await hostOf(ctx), path } } } },
    select: { fold: true },
  });
  return (archive && (JSON.parse(archive.fold) as FoldState).lastActivityAt) ?? 0;
}

/** Gives each record the offset under which it was written. Its text is left as it is. */
export async function correctBatch(
  ctx: Context,
  batch: Batch,
  records: readonly RawRecord[],
): Promise<[Batch, readonly RawRecord[]]> {
  const clock = await clockOf(ctx);
  if (clock.right) return [batch, records];

  let after = await archivedUntil(ctx, batch);
  const firstTime = records.find(({ at }) => at)?.at ?? batch.modifiedAt;
  let offset = clock.offsetAt(firstTime, after);
  const corrected = records.map((record) => {
    if (!record.at) return { ...record, clockOffset: offset };
    offset = clock.offsetAt(record.at, after);
    after = Math.max(after, record.at - offset);
    return { ...record, at: record.at - offset, clockOffset: offset };
  });
  return [{ ...batch, modifiedAt: batch.modifiedAt - clock.offsetAt(batch.modifiedAt, after) }, corrected];
}
