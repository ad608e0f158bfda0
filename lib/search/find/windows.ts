import { setImmediate } from "node:timers/promises";
import type { Entry } from "@/lib/db/search/entries";
import { type Match, matchText } from "../text/match";
import { type Query, wantedBy } from "../text/query";
import type { SearchResult } from "../views";
import type { Candidate, Stream } from "./stream";

export interface Hit extends Candidate {
  match: Match;
  matched: SearchResult["matched"];
}

/** For each stream, the id below which it is read. 0 once it has no more. */
export type Bounds = number[];

export interface Search {
  streams: readonly (Stream | null)[];
  query: Query;
  /** The lowest id. */
  from: number;
}

/** Matches that are put in order together. Its bounds give the same ones again, whatever has arrived since. */
export interface Window {
  hits: Hit[];
  bounds: Bounds;
  next: Bounds | null;
}

async function findEach(
  { streams, query, from }: Search,
  bounds: Bounds,
  size: (stream: Stream) => number,
): Promise<Entry[][]> {
  const found: Entry[][] = [];
  for (const [n, stream] of streams.entries()) {
    const before = bounds[n] ?? 0;
    // SQLite's driver blocks, so other requests get their turn between the streams.
    await setImmediate();
    found.push(
      stream && before > from ? await stream.find(wantedBy(query), [from, before], size(stream) + 1) : [],
    );
  }
  return found;
}

async function windowOf({ streams, query }: Search, found: Entry[][], taken: Entry[][]): Promise<Window> {
  const loaded = await Promise.all(
    taken.map((rows, n) => (rows.length > 0 ? (streams[n]?.load(rows) ?? []) : [])),
  );
  const hits = loaded
    .flat()
    .map((candidate): Hit => ({ ...candidate, match: matchText(candidate.text, query), matched: "words" }))
    .filter(({ match }) => match.all);
  const above = (row: Entry | undefined): number => (row ? row.id + 1 : 0);
  const next = found.map((rows, n) => above(rows[taken[n]?.length ?? 0]));
  return { hits, bounds: found.map(([first]) => above(first)), next: next.some(Boolean) ? next : null };
}

/** The latest matches of each stream, best first. */
export async function bestWindow(search: Search, bounds: Bounds): Promise<Window> {
  const found = await findEach(search, bounds, ({ window }) => window);
  const window = await windowOf(
    search,
    found,
    found.map((rows, n) => rows.slice(0, search.streams[n]?.window)),
  );
  window.hits.sort((a, b) => b.weight * b.match.score - a.weight * a.match.score || b.id - a.id);
  return window;
}

export async function newestWindow(search: Search, bounds: Bounds, size: number): Promise<Window> {
  const found = await findEach(search, bounds, () => size);
  const last = found.flat().sort((a, b) => b.id - a.id)[size - 1]?.id ?? 0;
  const window = await windowOf(
    search,
    found,
    found.map((rows) => rows.filter(({ id }) => id >= last)),
  );
  window.hits.sort((a, b) => b.id - a.id);
  return window;
}
