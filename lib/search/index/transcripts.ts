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
import { createGatherer, type Gathered, type Gatherer } from "./gather";
import { PARTS } from "./parts";

/** Adds a stretch that starts where `indexed` ends. */
export async function appendGathered(
  sql: Sql,
  indexed: IndexedSession,
  { blocks, items, forkOf, calls }: Gathered,
  whole: boolean,
): Promise<void> {
  const placed = blocks
    .flatMap((block) => block.members.map((place) => ({ ...place, block })))
    .sort((a, b) => a.member.item - b.member.item);
  const times = placed.map(({ member }) => Math.max(0, member.at));
  const ids = await freeIds(sql, times);
  const blockIds = new Map<Gathered["blocks"][number], number>();
  const facets = `${facet("session", indexed.sessionId)} ${facet("shelf", indexed.shelf)}`;
  const rows = placed.map(
    ({ member: { item, part, tool, digest, words }, start, bytes, block: packed }, n): WordedEntry => {
      const id = ids[n] ?? 0;
      const block = blockIds.get(packed) ?? id;
      blockIds.set(packed, block);
      const shift = id - (times[n] ?? 0);
      return {
        entry: {
          id,
          shift,
          source: SOURCE.session,
          ref: indexed.key,
          part,
          item,
          tool,
          digest,
          block,
          start,
          bytes,
        },
        index: PARTS[part].index,
        words: `${words} ${facets} ${tool ? facet("tool", tool) : facet("part", part)}`,
      };
    },
  );
  await sql.run(
    `INSERT INTO "SearchBlock" VALUES (?, ?)`,
    ...[...blockIds].map(([{ packed }, id]) => [id, packed]),
  );
  await insertEntries(sql, rows);
  await saveIndexed(sql, { ...indexed, items, forkOf, calls, whole: Number(whole) });
}

/** For the records that are about to be added to a session of `items` items. */
export async function gatherGrowth(
  db: Reader,
  sessionId: string | undefined,
  items: number,
): Promise<Gatherer> {
  return createGatherer(items, sessionId ? await findIndexed(sqlOf(db), sessionId) : null);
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
}

/** Drops a session's entries, and puts it on the backlog. */
export async function resetIndex(tx: Tx, session: { id: string; seatId: string }): Promise<void> {
  await deleteIndexed(sqlOf(tx), session.id);
  await createIndexed(sqlOf(tx), session);
}
