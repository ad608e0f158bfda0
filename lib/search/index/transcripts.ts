import { insertRows } from "@/lib/db/insert";
import { freeIds, insertEntries, SOURCE, type WordedEntry } from "@/lib/db/search/entries";
import {
  createIndexed,
  deleteIndexed,
  findAllIndexed,
  type IndexedSession,
  saveIndexed,
} from "@/lib/db/search/sessions";
import { sqlOf } from "@/lib/db/sql";
import { readTogether } from "@/lib/db/together";
import type { Reader, Tx } from "@/lib/db/types";
import { facet } from "../text/words";
import { createGatherer, type Gathered, type Gatherer, type Message } from "./gather";
import { PARTS } from "./parts";

/** It starts where `indexed` ends. */
interface Stretch {
  indexed: IndexedSession;
  gathered: Gathered;
  whole: boolean;
}

/** Adds stretches, each of another session. */
export async function appendGathered(tx: Tx, stretches: readonly Stretch[]): Promise<void> {
  const sql = sqlOf(tx);
  const messages = stretches.flatMap(({ indexed, gathered }) => {
    const facets = `${facet("session", indexed.sessionId)} ${facet("shelf", indexed.shelf)}`;
    return gathered.messages.map((message) => ({ message, indexed, facets }));
  });
  const times = messages.map(({ message }) => Math.max(0, message.at));
  const ids = await freeIds(sql, times);
  const rows = new Map<Message, WordedEntry>();
  for (const [n, { message, indexed, facets }] of messages.entries()) {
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
  const blocks: { id: number; text: Uint8Array }[] = [];
  for (const { packed, members } of stretches.flatMap(({ gathered }) => gathered.blocks)) {
    let block: number | undefined;
    for (const { member, start, bytes } of members) {
      const { entry } = rows.get(member) as WordedEntry;
      block ??= entry.id;
      Object.assign(entry, { block, start, bytes });
    }
    if (block !== undefined) blocks.push({ id: block, text: packed });
  }
  await insertRows(tx, "SearchBlock", blocks);
  await insertEntries(sql, [...rows.values()]);
  await saveIndexed(
    tx,
    stretches.map(({ indexed, gathered: { items, forkOf, calls }, whole }) => ({
      ...indexed,
      items,
      forkOf,
      calls,
      whole: Number(whole),
    })),
  );
}

const findIndexedTogether = readTogether((db, sessionIds: string[]) => findAllIndexed(sqlOf(db), sessionIds));

/** For the records that are about to be added to a session of `items` items. */
export async function gatherGrowth(
  db: Reader,
  archive: { sessionId: string; records: number } | null,
  items: number,
): Promise<Gatherer> {
  return createGatherer(
    items,
    archive?.records ?? 0,
    archive && (await findIndexedTogether(db, archive.sessionId)),
  );
}

/** In the transaction that archives them. A session whose past is not indexed yet is left to the backlog. */
export async function indexGrowth(
  tx: Tx,
  growths: readonly { session: { id: string; seatId: string }; gathered: Gathered }[],
): Promise<void> {
  const sql = sqlOf(tx);
  const known = await findAllIndexed(
    sql,
    growths.map(({ session }) => session.id),
  );
  const stretches: Stretch[] = [];
  for (const [place, { session, gathered }] of growths.entries()) {
    const indexed = known[place] ?? (await createIndexed(sql, session));
    if (indexed.items === gathered.firstItem) stretches.push({ indexed, gathered, whole: true });
    else await saveIndexed(tx, [{ ...indexed, whole: 0 }]);
  }
  await appendGathered(tx, stretches);
}

/** Drops a session's entries, and puts it on the backlog. */
export async function resetIndex(tx: Tx, session: { id: string; seatId: string }): Promise<void> {
  await deleteIndexed(sqlOf(tx), session.id);
  await createIndexed(sqlOf(tx), session);
}
