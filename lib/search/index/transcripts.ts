import { freeIds, insertEntries, SOURCE, type WordedEntry } from "@/lib/db/search/entries";
import {
  createIndexed,
  deleteIndexed,
  findIndexed,
  type IndexedSession,
  saveIndexed,
} from "@/lib/db/search/sessions";
import { type Sql, sqlOf } from "@/lib/db/sql";
import type { Reader, Tx } from "@/lib/db/types";
import { facet } from "../text/words";
import { createGatherer, type Gathered, type Gatherer, type Message } from "./gather";
import { PARTS } from "./parts";

/** Adds a stretch that starts where `indexed` ends. */
export async function appendGathered(
  sql: Sql,
  indexed: IndexedSession,
  { messages, blocks, items, forkOf, calls }: Gathered,
  whole: boolean,
): Promise<void> {
  const times = messages.map(({ at }) => Math.max(0, at));
  const ids = await freeIds(sql, times);
  const facets = `${facet("session", indexed.sessionId)} ${facet("shelf", indexed.shelf)}`;
  const rows = new Map<Message, WordedEntry>();
  for (const [n, message] of messages.entries()) {
    const { item, record, part, tool, digest, words } = message;
    const id = ids[n] ?? 0;
    const shift = id - (times[n] ?? 0);
    rows.set(message, {
      entry: {
        id,
        shift,
        source: SOURCE.session,
        ref: indexed.key,
        part,
        item,
        tool,
        digest,
        record,
        block: null,
        start: null,
        bytes: null,
      },
      index: PARTS[part].index,
      words: `${words} ${facets} ${tool ? facet("tool", tool) : facet("part", part)}`,
    });
  }
  for (const { packed, members } of blocks) {
    let block: number | undefined;
    for (const { member, start, bytes } of members) {
      const { entry } = rows.get(member) as WordedEntry;
      block ??= entry.id;
      Object.assign(entry, { block, start, bytes });
    }
    await sql.run(`INSERT INTO "SearchBlock" VALUES (?, ?)`, [block ?? null, packed]);
  }
  await insertEntries(sql, [...rows.values()]);
  await saveIndexed(sql, { ...indexed, items, forkOf, calls, whole: Number(whole) });
}

/** For the records that are about to be added to a session of `items` items. */
export async function gatherGrowth(
  db: Reader,
  archive: { sessionId: string; records: number } | null,
  items: number,
): Promise<Gatherer> {
  return createGatherer(
    items,
    archive?.records ?? 0,
    archive && (await findIndexed(sqlOf(db), archive.sessionId)),
  );
}

/** In the transaction that archives them. A session whose past is not indexed yet is left to the backlog. */
export async function indexGrowth(
  tx: Tx,
  session: { id: string; seatId: string },
  gathered: Gathered,
): Promise<void> {
  const sql = sqlOf(tx);
  const indexed = (await findIndexed(sql, session.id)) ?? (await createIndexed(sql, session));
  if (indexed.items === gathered.firstItem) await appendGathered(sql, indexed, gathered, true);
  else await saveIndexed(sql, { ...indexed, whole: 0 });
}

/** Drops a session's entries, and puts it on the backlog. */
export async function resetIndex(tx: Tx, session: { id: string; seatId: string }): Promise<void> {
  await deleteIndexed(sqlOf(tx), session.id);
  await createIndexed(sqlOf(tx), session);
}
