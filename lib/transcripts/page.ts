import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields } from "@/lib/core/paging";
import type { Reader } from "@/lib/db/types";
import type { StoredSession } from "@/lib/ingest/stored";
import { toItem } from "./items";
import { itemCount, itemsFrom } from "./read-items";
import { readableSession } from "./replay";
import { MAX_INDEX, sessionKeySchema, type TranscriptItem, transcriptPageSchema } from "./views";

/** A page of long items ends early, once its JSON passes this length. */
const MAX_PAGE_LENGTH = 2 << 20;

/** Unpacks only the chunks that hold the items numbered `first` up to `end`. */
async function readItems(
  db: Reader,
  session: StoredSession,
  first: number,
  end: number,
): Promise<TranscriptItem[]> {
  const items: TranscriptItem[] = [];
  let length = 0;
  for await (const { event, index } of itemsFrom(db, session, first)) {
    items.push(toItem(event, index));
    length += JSON.stringify(items.at(-1)).length;
    if (index + 1 >= end || length > MAX_PAGE_LENGTH) break;
  }
  return items;
}

export const getTranscript = defineOperation({
  name: "transcripts.read",
  summary: "A session's transcript from the archive, oldest item first.",
  allow: ["reader", "seat", "machine"],
  input: z.strictObject({
    id: sessionKeySchema,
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
    const total = itemCount(session);
    const wanted = decodeCursor(cursor, z.int().min(0)) ?? (from < 0 ? Math.max(0, total + from) : from);
    const first = Math.min(wanted, total);
    const end = Math.min(first + limit, total);
    const items = first < end ? await readItems(ctx.store.read, session, first, end) : [];
    const next = items.length > 0 ? first + items.length : end;
    const resumeCursor = encodeCursor(next);
    return { items, total, resumeCursor, nextCursor: next < total ? resumeCursor : null };
  },
});
