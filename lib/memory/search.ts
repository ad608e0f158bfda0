import { setImmediate } from "node:timers/promises";
import type { Context } from "@/lib/core/context";
import { findPostings, MAX_POSTINGS } from "@/lib/db/search/postings";
import type { Posting } from "@/lib/db/search/types";
import { findWindows } from "@/lib/db/search/windows";
import type { Memory, Prisma } from "@/lib/db/types";
import { withForms } from "./forms";
import { periodOf } from "./period";
import { isSentence, needlesOf } from "./query";
import {
  bestFirst,
  type Corpus,
  candidatesOf,
  fullScore,
  METHOD,
  type Method,
  relativeLengthsOf,
  scoreOf,
  seedsOf,
  shareFrom,
  type Term,
  weigh,
} from "./rank";

/** How many more than were asked for are read in full, to be ranked by how often they hold each term. */
const EXTRA_CANDIDATES = 30;
/** One further than a turn's neighbours count, so that theirs are known too. */
const WINDOW_REACH = 3;
/** The size of a larger scope is estimated, as only its logarithm matters. */
const MAX_COUNTED = 5000;

export interface MemoryQuery {
  /** Each is a phrase, and any of them may match. */
  terms: readonly string[];
  /** The question that they came from. It can name a date, and find turns that only stand beside a match. */
  question?: string;
  projectId?: string;
  seatId?: string;
  sessionId?: string;
  excludeIds?: readonly string[];
  limit: number;
}

export type AuthoredMemory = Memory & { seat: { name: string } };
export type FoundMemory = AuthoredMemory & { score: number };

export const WITH_AUTHOR = { seat: { select: { name: true } } } as const;

/** The one seat whose thoughts count, whatever the caller's role: what a person finds may go into a brief. */
function thinkerOf({ caller }: Context): string | null {
  return caller.kind === "seat" ? caller.id : null;
}

/** By `seq`, and without others' thoughts. */
export async function readMemories(ctx: Context, seqs: number[]): Promise<Map<number, AuthoredMemory>> {
  const rows = await ctx.store.read.memory.findMany({ where: { seq: { in: seqs } }, include: WITH_AUTHOR });
  return new Map(rows.map((row) => [row.seq, row.seatId === thinkerOf(ctx) ? row : { ...row, thought: "" }]));
}

async function corpusOf(ctx: Context, where: Prisma.MemoryWhereInput): Promise<Corpus> {
  const { memory } = ctx.store.read;
  const seqAt = async (order: "asc" | "desc", skip: number = 0): Promise<number> =>
    (await memory.findFirst({ where, select: { seq: true }, orderBy: { seq: order }, skip }))?.seq ?? 0;
  const ends = { firstSeq: await seqAt("asc"), lastSeq: await seqAt("desc") };
  const counted = await memory.count({ where, take: MAX_COUNTED });
  const total = counted < MAX_COUNTED ? counted : counted / shareFrom(await seqAt("desc", counted - 1), ends);
  return { ...ends, total };
}

async function lookUp(
  ctx: Context,
  { terms, question = "", projectId, seatId, sessionId }: MemoryQuery,
  method: Method,
): Promise<{ weighed: Term[]; postings: Posting[] }> {
  const where = { projectId, seatId, sessionId };
  const corpus = await corpusOf(ctx, where);
  const weighed: Term[] = [];
  const postings: Posting[] = [];
  const seqsOf = (rows: readonly { seq: number }[]): number[] => rows.map(({ seq }) => seq);
  for (const written of needlesOf(terms)) {
    // SQLite's driver blocks, so other requests get their turn between the terms.
    await setImmediate();
    const needle = method.irregularForms ? withForms(written) : written;
    const found = await findPostings(ctx.store, needle, { ...where, thoughtsOf: thinkerOf(ctx) });
    postings.push(...found);
    weighed.push(weigh(needle, seqsOf(found), corpus));
  }
  const period = method.dates && isSentence(question) && periodOf(question, ctx.now());
  if (period) {
    const made = await ctx.store.read.memory.findMany({
      where: { ...where, at: { gte: period.from, lt: period.to } },
      select: { seq: true },
      orderBy: { seq: "desc" },
      take: MAX_POSTINGS,
    });
    weighed.push(weigh(null, seqsOf(made), corpus));
  }
  return { weighed, postings };
}

/** By words, best first. Only the calling seat's own thoughts are matched, counted or returned. */
export async function searchMemories(
  ctx: Context,
  query: MemoryQuery,
  method: Method = METHOD,
): Promise<FoundMemory[]> {
  const { question = "", excludeIds = [], limit } = query;
  const wanted = limit + excludeIds.length + EXTRA_CANDIDATES;
  const { weighed, postings } = await lookUp(ctx, query, method);
  const lengthOf = relativeLengthsOf(postings);
  const windows = await findWindows(ctx.store.read, seedsOf(weighed, lengthOf, wanted), WINDOW_REACH);
  const besideWillDo = isSentence(question);
  const shortlist = candidatesOf(weighed, windows, lengthOf, method)
    .filter(({ counts, nearby }) => counts.some(Boolean) || (besideWillDo && nearby.some(Boolean)))
    .map((candidate) => ({ candidate, seq: candidate.seq, score: scoreOf(candidate, weighed) }))
    .sort(bestFirst)
    .slice(0, wanted);

  const rows = await readMemories(
    ctx,
    shortlist.map(({ seq }) => seq),
  );
  return shortlist
    .flatMap(({ candidate }) => {
      const row = rows.get(candidate.seq);
      if (!row || excludeIds.includes(row.id)) return [];
      const text = { prompt: row.prompt, body: `${row.thought}\n${row.response}` };
      return [{ ...row, score: fullScore(candidate, weighed, text, method) }];
    })
    .sort(bestFirst)
    .slice(0, limit);
}
