import { brotliDecompressSync } from "node:zlib";
import type { Context } from "@/lib/core/context";
import { searchRecord } from "@/lib/search/search";
import { queriesFor } from "./queries";

const WARM_UP = 20;

export interface Timing {
  kind: string;
  ms: number;
  cpuMs: number;
  results: number;
}

export async function timeSearches(ctx: Context): Promise<Timing[]> {
  const seats = await ctx.store.read.seat.findMany({ orderBy: { name: "asc" } });
  const queries = queriesFor(seats.map(({ name }) => name));
  for (const { input } of queries.slice(-WARM_UP)) await searchRecord.invoke(ctx, input);
  const timings: Timing[] = [];
  for (const { kind, input } of queries) {
    const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
    const { results } = await searchRecord.invoke(ctx, input);
    const { user, system } = process.cpuUsage(cpuBefore);
    timings.push({
      kind,
      ms: performance.now() - start,
      cpuMs: (user + system) / 1000,
      results: results.length,
    });
  }
  return timings;
}

/** The baseline, which is what a search without an index would do: unpack the archive and look for the bytes. */
export async function timeScan({ store }: Context): Promise<number> {
  const start = performance.now();
  for (const { sessionId } of await store.read.archive.findMany({ select: { sessionId: true } })) {
    const chunks = await store.read.archiveChunk.findMany({
      where: { sessionId },
      select: { records: true },
    });
    for (const { records } of chunks) brotliDecompressSync(records).includes("parseLaneState");
  }
  return performance.now() - start;
}
