import { z } from "zod";
import { requireTextOf } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields } from "@/lib/core/paging";
import type { Reader } from "@/lib/db/types";
import { chunksFrom, unpackRecords } from "@/lib/ingest/archive/chunks";
import { requireHarness } from "@/lib/ingest/basis";
import type { FoldState } from "@/lib/ingest/fold/state";
import { rebuildSession } from "@/lib/ingest/rebuild";
import { findStored, isOutdated, type StoredSession } from "@/lib/ingest/stored";
import { isItem, toItem } from "./items";
import { parseObject } from "./lines/salvage";
import { type TranscriptItem, transcriptPageSchema } from "./views";

const MAX_INDEX = 2 ** 31 - 1;
/** A page of long items ends early, once its JSON passes this length. */
const MAX_PAGE_LENGTH = 2 << 20;

async function readableSession(ctx: Context, key: string): Promise<StoredSession> {
  const db = ctx.store.read;
  const session = (await findStored(db, { id: key })) ?? (await findStored(db, { externalId: key }));
  if (!session) throw new WatchbillError("not_found", `No transcript of a session "${key}" is archived.`);
  requireTextOf(ctx.caller, session.seat);
  if (!isOutdated(session)) return session;
  await rebuildSession(ctx, session.id);
  return readableSession(ctx, session.id);
}

/** Unpacks only the chunks that hold the items numbered `first` up to `end`. */
async function readItems(
  db: Reader,
  session: StoredSession,
  first: number,
  end: number,
): Promise<TranscriptItem[]> {
  const start = await db.archiveChunk.findFirst({
    where: { sessionId: session.id, firstItem: { lte: first } },
    orderBy: { position: "desc" },
    select: { position: true, firstItem: true, readerState: true },
  });
  if (!start) return [];
  const reader = requireHarness(session.harness).createReader(JSON.parse(start.readerState));
  const items: TranscriptItem[] = [];
  let index = start.firstItem;
  let length = 0;
  for await (const chunk of chunksFrom(db, session.id, start.position)) {
    for (const line of await unpackRecords(chunk.records)) {
      reader.read(parseObject(line) ?? {}, (event) => {
        if (!isItem(event)) return;
        if (index >= first && index < end) {
          items.push(toItem(event, index));
          length += JSON.stringify(items.at(-1)).length;
        }
        index++;
      });
      if (index >= end || length > MAX_PAGE_LENGTH) return items;
    }
  }
  return items;
}

export const getTranscript = defineOperation({
  name: "transcripts.read",
  summary: "A session's transcript from the archive, oldest item first.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({
    id: z.string().min(1).max(200).describe("Watchbill's id for the session, or the harness's."),
    ...pageFields(200, 1000),
    from: z.coerce
      .number<number | string>()
      .int()
      .min(-MAX_INDEX)
      .max(MAX_INDEX)
      .default(0)
      .describe("Without a cursor, the index to start at. A negative one counts from the end."),
  }),
  output: transcriptPageSchema,
  async run(ctx, { id, cursor, limit, from }) {
    const session = await readableSession(ctx, id);
    const { items: total }: FoldState = JSON.parse(session.archive.fold);
    const wanted = decodeCursor(cursor, z.int().min(0)) ?? (from < 0 ? Math.max(0, total + from) : from);
    const first = Math.min(wanted, total);
    const end = Math.min(first + limit, total);
    const items = first < end ? await readItems(ctx.store.read, session, first, end) : [];
    const next = items.length > 0 ? first + items.length : end;
    const resumeCursor = encodeCursor(next);
    return { items, total, resumeCursor, nextCursor: next < total ? resumeCursor : null };
  },
});
