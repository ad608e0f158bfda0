import type { Context } from "@/lib/core/context";
import { findPostings } from "@/lib/db/search/postings";
import type { Memory } from "@/lib/db/types";
import { needlesOf } from "./query";
import { bestFirst, candidatesOf, scoreOf } from "./rank";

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

/**
 * Best first. Only the calling seat's own thoughts are matched, counted or returned, whatever the caller's
 * role: what a person's search finds may go into a seat's brief.
 */
export async function searchMemories(ctx: Context, query: MemoryQuery): Promise<FoundMemory[]> {
  const { terms, excludeIds = [], limit, projectId, seatId, sessionId } = query;
  const where = { projectId, seatId, sessionId };
  const thoughtsOf = ctx.caller.kind === "seat" ? ctx.caller.id : null;

  const found = [];
  for (const needle of needlesOf(terms)) {
    found.push({ needle, postings: await findPostings(ctx.store, needle, { ...where, thoughtsOf }) });
  }
  const shortlist = candidatesOf(found, await ctx.store.read.memory.count({ where }))
    .map((candidate) => ({ ...candidate, score: scoreOf(candidate) }))
    .sort(bestFirst)
    .slice(0, limit + excludeIds.length + EXTRA_CANDIDATES);

  const rows = await ctx.store.read.memory.findMany({
    where: { seq: { in: shortlist.map(({ seq }) => seq) } },
    include: WITH_AUTHOR,
  });
  const bySeq = new Map(rows.map((row) => [row.seq, row]));
  return shortlist
    .flatMap((candidate) => {
      const row = bySeq.get(candidate.seq);
      if (!row || excludeIds.includes(row.id)) return [];
      const thought = row.seatId === thoughtsOf ? row.thought : "";
      return [{ ...row, thought, score: scoreOf(candidate, `${row.prompt}\n${thought}\n${row.response}`) }];
    })
    .sort(bestFirst)
    .slice(0, limit);
}
