import { setImmediate } from "node:timers/promises";
import type { Context } from "@/lib/core/context";
import { findPostings } from "@/lib/db/search/postings";
import type { Memory, Prisma } from "@/lib/db/types";
import { needlesOf } from "./query";
import { bestFirst, type Corpus, candidatesOf, fullScore, roughScore, type Term, weigh } from "./rank";

/** How many more than were asked for are read in full, to be ranked by how often they hold each term. */
const EXTRA_CANDIDATES = 30;

export interface MemoryQuery {
  /** Each is a phrase, and any of them may match. */
  terms: readonly string[];
  projectId?: string;
  seatId?: string;
  sessionId?: string;
  excludeIds?: readonly string[];
  limit: number;
}

export type AuthoredMemory = Memory & { seat: { name: string } };
export type FoundMemory = AuthoredMemory & { score: number };

export const WITH_AUTHOR = { seat: { select: { name: true } } } as const;

async function corpusOf(ctx: Context, where: Prisma.MemoryWhereInput): Promise<Corpus> {
  const { memory } = ctx.store.read;
  const end = async (order: "asc" | "desc"): Promise<number> =>
    (await memory.findFirst({ where, select: { seq: true }, orderBy: { seq: order } }))?.seq ?? 0;
  return { total: await memory.count({ where }), firstSeq: await end("asc"), lastSeq: await end("desc") };
}

/**
 * Best first. Only the calling seat's own thoughts are matched, counted or returned, whatever the caller's
 * role: what a person's search finds may go into a seat's brief.
 */
export async function searchMemories(ctx: Context, query: MemoryQuery): Promise<FoundMemory[]> {
  const { terms, excludeIds = [], limit, projectId, seatId, sessionId } = query;
  const where = { projectId, seatId, sessionId };
  const thoughtsOf = ctx.caller.kind === "seat" ? ctx.caller.id : null;

  const corpus = await corpusOf(ctx, where);
  const weighed: Term[] = [];
  for (const needle of needlesOf(terms)) {
    // SQLite's driver blocks, so other requests get their turn between the terms.
    await setImmediate();
    weighed.push(weigh(needle, await findPostings(ctx.store, needle, { ...where, thoughtsOf }), corpus));
  }
  const shortlist = candidatesOf(weighed)
    .map((candidate) => ({ candidate, seq: candidate.seq, score: roughScore(candidate) }))
    .sort(bestFirst)
    .slice(0, limit + excludeIds.length + EXTRA_CANDIDATES);

  const rows = await ctx.store.read.memory.findMany({
    where: { seq: { in: shortlist.map(({ seq }) => seq) } },
    include: WITH_AUTHOR,
  });
  const bySeq = new Map(rows.map((row) => [row.seq, row]));
  return shortlist
    .flatMap(({ candidate }) => {
      const row = bySeq.get(candidate.seq);
      if (!row || excludeIds.includes(row.id)) return [];
      const thought = row.seatId === thoughtsOf ? row.thought : "";
      return [
        {
          ...row,
          thought,
          score: fullScore(candidate, weighed, `${row.prompt}\n${thought}\n${row.response}`),
        },
      ];
    })
    .sort(bestFirst)
    .slice(0, limit);
}
