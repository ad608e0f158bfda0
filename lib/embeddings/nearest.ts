import type { Runtime } from "@/lib/core/context";
import type { Store } from "@/lib/db/types";
import type { Retrieval } from "@/lib/models/views";
import { embedQuery, keptVector } from "./query-vector";
import { type NearScope, sketchesOf } from "./sketches";
import { byWords, standingOf } from "./standing";
import { cosine, sketchOf, unpack } from "./vector";

/** How many more than were asked for are compared exactly. */
const EXTRA_CANDIDATES = 300;
const MAX_LIMIT = 500;
const NOT_AHEAD = "A hook does not wait for the embeddings endpoint.";

export interface Near {
  /** The memory's `seq`. */
  seq: number;
  /** The cosine. */
  similarity: number;
}

export interface Nearest extends Retrieval {
  /** Nearest first, and empty unless the mode is `hybrid`. */
  memories: Near[];
}

async function closest(
  store: Store,
  space: string,
  query: number[],
  scope: NearScope,
  limit: number,
): Promise<Near[]> {
  const sketches = sketchesOf(store, space);
  await sketches.catchUp();
  const seqs = sketches.closest(sketchOf(query), scope, limit + EXTRA_CANDIDATES);
  const { projectId, seatId, sessionId } = scope;
  const rows = await store.read.memoryVector.findMany({
    where: { memorySeq: { in: seqs }, memory: { projectId, seatId, sessionId } },
    select: { memorySeq: true, space: true, vector: true },
  });
  const current = rows.filter((row) => row.space === space);
  const present = new Set(current.map(({ memorySeq }) => memorySeq));
  for (const seq of seqs) if (!present.has(seq)) sketches.drop(seq);
  // After a purge, most candidates can be gone.
  if (seqs.length - present.size > EXTRA_CANDIDATES / 2) return closest(store, space, query, scope, limit);
  return current
    .map(({ memorySeq, vector }) => ({ seq: memorySeq, similarity: cosine(query, unpack(vector)) }))
    .filter(({ similarity }) => similarity > 0)
    .sort((a, b) => b.similarity - a.similarity || b.seq - a.seq)
    .slice(0, limit);
}

/**
 * The memories nearest in meaning, and the mode that ran. Thoughts are never embedded. The caller has
 * narrowed `scope` to what may be read. Without `wait`, only a query that was asked before is searched.
 */
export async function nearest(
  ctx: Runtime,
  query: string,
  scope: NearScope,
  limit: number,
  { wait = true }: { wait?: boolean } = {},
): Promise<Nearest> {
  const { usable, ...retrieval } = await standingOf(ctx);
  if (!usable) return { ...retrieval, memories: [] };
  const { space } = usable;
  const vector = wait
    ? await embedQuery(ctx, usable, query)
    : (sketchesOf(ctx.store, space.id).warm && keptVector(space, query)) || NOT_AHEAD;
  if (typeof vector === "string") return { ...byWords(vector), memories: [] };
  return {
    ...retrieval,
    memories: await closest(ctx.store, space.id, vector, scope, Math.min(limit, MAX_LIMIT)),
  };
}
