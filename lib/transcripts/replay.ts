import { requireTextOf } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import type { Reader } from "@/lib/db/types";
import { chunksFrom, unpackRecords } from "@/lib/ingest/archive/chunks";
import { requireHarness } from "@/lib/ingest/basis";
import { rebuildSession } from "@/lib/ingest/rebuild";
import { findStored, isOutdated, type StoredSession } from "@/lib/ingest/stored";
import { inServerTime } from "@/lib/machines/clock/events";
import type { TranscriptEvent } from "./events";
import { isItem } from "./items";
import { parseObject } from "./lines/salvage";

/** The session with either id, derived by today's reader, if the caller may read its text. */
export async function readableSession(ctx: Context, key: string): Promise<StoredSession> {
  const db = ctx.store.read;
  const session = (await findStored(db, { id: key })) ?? (await findStored(db, { externalId: key }));
  if (!session) throw new WatchbillError("not_found", `No transcript of a session "${key}" is archived.`);
  requireTextOf(ctx.caller, session.seat);
  if (!isOutdated(session)) return session;
  await rebuildSession(ctx, session.id);
  return readableSession(ctx, session.id);
}

export interface Replayed {
  event: TranscriptEvent;
  /** Its place among the session's items. For an event that is no item, that of the next one. */
  index: number;
}

/** A session's events from the archive, one record's at a time, from the start of the chunk that holds item `from`. */
export async function* replay(
  db: Reader,
  session: { id: string; harness: string },
  from: number = 0,
): AsyncGenerator<Replayed[]> {
  const start = await db.archiveChunk.findFirst({
    where: { sessionId: session.id, firstItem: { lte: from } },
    // Chunks without items share a number with the next, and a replay from the beginning wants those too.
    orderBy: { position: from > 0 ? "desc" : "asc" },
    select: { position: true, firstItem: true, readerState: true },
  });
  if (!start) return;
  const reader = requireHarness(session.harness).createReader(JSON.parse(start.readerState));
  let index = start.firstItem;
  for await (const chunk of chunksFrom(db, session.id, start.position)) {
    for (const line of await unpackRecords(chunk.records)) {
      const events: Replayed[] = [];
      reader.read(parseObject(line) ?? {}, (event) =>
        events.push({
          event: inServerTime(event, chunk.clockOffset),
          index: isItem(event) ? index++ : index,
        }),
      );
      if (events.length > 0) yield events;
    }
  }
}
