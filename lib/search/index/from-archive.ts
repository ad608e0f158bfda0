import { setImmediate } from "node:timers/promises";
import type { Runtime } from "@/lib/core/context";
import { findIndexed, type IndexedSession } from "@/lib/db/search/sessions";
import { sqlOf } from "@/lib/db/sql";
import type { Reader } from "@/lib/db/types";
import { chunksFrom, unpackRecords } from "@/lib/ingest/archive/chunks";
import { requireHarness } from "@/lib/ingest/basis";
import { inServerTime } from "@/lib/machines/clock/events";
import { isItem } from "@/lib/transcripts/items";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { createGatherer, type Gathered } from "./gather";
import { appendGathered } from "./transcripts";

export type Stoppable = Runtime & { signal?: AbortSignal };

/** The text that one transaction takes. */
const STRETCH = 400_000;

/** `records` is how many of the archive's lie behind it. */
async function nextStretch(
  db: Reader,
  harness: string,
  indexed: IndexedSession,
): Promise<{ gathered: Gathered; records: number }> {
  const { sessionId, items } = indexed;
  const gatherer = createGatherer(items, 0, indexed);
  // From the chunk with the last item indexed, whose time stands for that of undated ones after it.
  const start = await db.archiveChunk.findFirst({
    where: { sessionId, firstItem: { lt: items } },
    orderBy: { position: "desc" },
    select: { position: true, firstItem: true, readerState: true },
  });
  const reader = requireHarness(harness).createReader(start ? JSON.parse(start.readerState) : undefined);
  let item = start?.firstItem ?? 0;
  let clock: number | null = null;
  let records = 0;
  for await (const chunk of chunksFrom(db, sessionId, start?.position ?? 0)) {
    const lines = await unpackRecords(chunk.records);
    for (const [n, line] of lines.entries()) {
      reader.read(parseObject(line) ?? {}, (recorded) => {
        const event = inServerTime(recorded, chunk.clockOffset);
        if (event.at !== null && event.at > 0) clock = event.at;
        if (isItem(event) && item++ < items) return;
        gatherer.add(
          event,
          Math.floor(Math.min(clock ?? chunk.writtenAt.getTime(), chunk.receivedAt.getTime())),
          chunk.firstRecord + n,
        );
      });
    }
    records = chunk.firstRecord + lines.length;
    if (gatherer.size() >= STRETCH) break;
  }
  return { gathered: await gatherer.finish(), records };
}

/** Indexes what a session's index lacks, in short transactions. Its archive must be derived by today's reader. */
export async function indexFromArchive(
  { store, signal }: Stoppable,
  { id, harness }: { id: string; harness: string },
): Promise<void> {
  while (!signal?.aborted) {
    const indexed = await findIndexed(sqlOf(store.read), id);
    if (!indexed || indexed.whole) return;
    const { gathered, records } = await nextStretch(store.read, harness, indexed);
    await store.write(async (tx) => {
      const now = await findIndexed(sqlOf(tx), id);
      if (now?.key !== indexed.key || now.items !== indexed.items || now.whole) return;
      const archive = await tx.archive.findUnique({ where: { sessionId: id }, select: { records: true } });
      // A stretch that was not cut short and gained nothing has read all there is, whatever the count says.
      const whole = records >= (archive?.records ?? 0) || gathered.items === indexed.items;
      await appendGathered(tx, [{ indexed, gathered, whole }]);
    });
    await setImmediate();
  }
}
