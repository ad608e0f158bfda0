import type { Entry } from "@/lib/db/search/entries";
import type { Phrase, Wanted } from "@/lib/db/search/matches";
import { facet } from "../text/words";
import type { SearchResult } from "../views";

/** More would cost the index more than they save. */
const MAX_FACETS = 24;

export type Described = Omit<SearchResult, "snippet" | "highlights" | "matched">;

/** An entry that the caller may read, with its text. */
export interface Candidate {
  id: number;
  text: string;
  weight: number;
  /** The harness's id for its session. */
  session: string | null;
  described: Described;
}

/** One of the word indexes, narrowed to a scope. */
export interface Stream<Row extends Entry = Entry> {
  /** How many of its matches are ranked together. */
  window: number;
  /** The latest first. */
  find(wanted: Wanted, range: [number, number], limit: number): Promise<Row[]>;
  /** Without those that have gone meanwhile. */
  load(rows: Row[]): Promise<Candidate[]>;
}

export const UNDESCRIBED = {
  title: null,
  speaker: null,
  tool: null,
  harness: null,
  repo: null,
  sessionId: null,
  item: null,
  memoryId: null,
  messageId: null,
  to: null,
} as const;

/** Asks the index for any one of the values. No condition when they are undefined, or too many. */
export function anyFacet(
  name: Parameters<typeof facet>[0],
  values: readonly string[] | string | undefined,
): Phrase[][] {
  const list = [...new Set([values ?? []].flat())];
  return list.length === 0 || list.length > MAX_FACETS
    ? []
    : [list.map((value) => ({ words: [facet(name, value)] }))];
}

export function timeOf({ id, shift }: Pick<Entry, "id" | "shift">): string {
  return new Date(id - shift).toISOString();
}
