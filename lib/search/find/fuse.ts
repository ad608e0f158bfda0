import type { Context } from "@/lib/core/context";
import { SOURCE } from "@/lib/db/search/entries";
import { sqlOf } from "@/lib/db/sql";
import type { Reader } from "@/lib/db/types";
import { type Near, nearest } from "@/lib/embeddings/nearest";
import type { Retrieval } from "@/lib/models/views";
import { matchText } from "../text/match";
import type { Query } from "../text/query";
import { loadMemories, memoryEntries } from "./memories";
import type { Scope } from "./scope";
import type { Candidate } from "./stream";
import { messageUrl } from "./transcripts";
import type { Hit, Window } from "./windows";

const NEAREST = 20;
/** Asked for, since the filters that embeddings do not know come afterwards. */
const ASKED = 100;
/** Reciprocal rank fusion's constant. */
const RANK_OFFSET = 60;

export async function nearestIn(
  ctx: Context,
  q: string,
  scope: Scope,
): Promise<Retrieval & { memories: Near[] }> {
  const { seatId, session, projectIds, teamProjectId } = scope;
  const projectId = teamProjectId ?? (projectIds?.length === 1 ? projectIds[0] : undefined);
  return nearest(ctx, q, { projectId, seatId, sessionId: session }, ASKED);
}

/** Where a turn opens in its transcript, and when the next one does. */
async function placeOf(
  db: Reader,
  { own }: Scope,
  turn: Candidate,
): Promise<{ sessionId: string; item: number; end: number } | null> {
  const at = new Date(turn.described.at);
  const session = await db.session.findFirst({
    where: {
      externalId: turn.session ?? "",
      harness: turn.described.harness ?? "",
      seatId: own && { in: own },
    },
    select: { id: true },
  });
  if (!session) return null;
  const [first] = await sqlOf(db).all<{ item: number | null }>(
    `SELECT min(e."item") AS item FROM "SearchSession" x CROSS JOIN "SearchEntry" e WHERE x."sessionId" = ?
     AND e."source" = ${SOURCE.session} AND e."ref" = x."key" AND e."id" - e."shift" = ${at.getTime()}`,
    [session.id],
  );
  const next = await db.memory.findFirst({
    where: { sessionId: turn.session, kind: "turn", at: { gt: at } },
    orderBy: { at: "asc" },
    select: { at: true },
  });
  return {
    sessionId: session.id,
    item: first?.item ?? 0,
    end: next?.at.getTime() ?? Number.POSITIVE_INFINITY,
  };
}

/** The hit that a memory stands for: one that words found too, else a new one. */
async function hitFor(
  db: Reader,
  scope: Scope,
  query: Query,
  window: Window,
  memory: Candidate,
): Promise<Hit | null> {
  const { described } = memory;
  const place =
    described.part === "turn" && scope.kinds.includes("transcript") ? await placeOf(db, scope, memory) : null;
  const known = window.hits.find(({ described: { id, sessionId, at } }) =>
    place
      ? sessionId === place.sessionId && at >= described.at && Date.parse(at) < place.end
      : id === described.id,
  );
  if (known) return Object.assign(known, { matched: "both" as const });

  const match = matchText(memory.text, query);
  // With all its words, it comes up on a later page.
  if ((match.all && window.next) || !(place || scope.kinds.includes("memory"))) return null;
  if (!place) return { ...memory, match, matched: "meaning" };
  const { sessionId, item } = place;
  const asTurn = {
    ...described,
    kind: "transcript" as const,
    sessionId,
    item,
    url: messageUrl(sessionId, item),
  };
  return { ...memory, described: asTurn, match, matched: "meaning" };
}

/** A window's hits and the memories nearest in meaning, in one order. */
export async function fuse(
  db: Reader,
  scope: Scope,
  query: Query,
  window: Window,
  near: readonly Near[],
): Promise<Hit[]> {
  if (near.length === 0) return window.hits;
  const seqs = near.map(({ seq }) => seq);
  const entries = (await memoryEntries(db, scope, seqs)).sort(
    (a, b) => seqs.indexOf(a.ref) - seqs.indexOf(b.ref),
  );
  const scores = new Map(window.hits.map((hit, rank) => [hit, 1 / (RANK_OFFSET + rank)]));
  for (const [rank, memory] of (await loadMemories(db, entries.slice(0, NEAREST))).entries()) {
    const hit = await hitFor(db, scope, query, window, memory);
    if (hit) scores.set(hit, (scores.get(hit) ?? 0) + 1 / (RANK_OFFSET + rank));
  }
  return [...scores].sort((a, b) => b[1] - a[1]).map(([hit]) => hit);
}
