import { z } from "zod";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields } from "@/lib/core/paging";
import { sqlOf } from "@/lib/db/sql";
import { fuse, nearestIn } from "./find/fuse";
import { mailStream } from "./find/mail";
import { memoryStream } from "./find/memories";
import { filtersSchema, type Scope, scopeOf } from "./find/scope";
import { transcriptStreams } from "./find/transcripts";
import { bestWindow, type Hit, newestWindow, type Search, type Window } from "./find/windows";
import { catchUp } from "./index/backlog";
import { parseQuery } from "./text/query";
import { snippetOf } from "./text/snippet";
import { MAX_QUERY_LENGTH, type SearchResult, SORTS, searchAnswerSchema } from "./views";

/** A page ends early after this many, so that no request reads on without limit. */
const MAX_WINDOWS = 10;
const BY_WORDS = { retrievalMode: "lexical" } as const;

/** A window, how many of its hits were shown, whether it is the first, and whether the last word may go on. */
const placeSchema = z.object({
  bounds: z.array(z.int().min(0)).length(4),
  shown: z.int().min(0),
  first: z.boolean(),
  partial: z.boolean(),
});
type Place = z.infer<typeof placeSchema>;

interface Page {
  hits: Hit[];
  next: Place | null;
}

async function fillPage(
  start: Place,
  limit: number,
  read: (place: Place, missing: number) => Promise<Window>,
): Promise<Page> {
  const hits: Hit[] = [];
  let place: Place | null = start;
  for (let count = 0; place && hits.length < limit && count < MAX_WINDOWS; count++) {
    const window = await read(place, limit - hits.length);
    const taken = window.hits.slice(place.shown, place.shown + limit - hits.length);
    const shown: number = place.shown + taken.length;
    hits.push(...taken);
    place =
      shown < window.hits.length
        ? { ...place, bounds: window.bounds, shown }
        : window.next && { ...place, bounds: window.next, shown: 0, first: false };
  }
  return { hits, next: place };
}

async function streamsOf({ store }: Context, scope: Scope): Promise<Search["streams"]> {
  const db = store.read;
  return [...(await transcriptStreams(sqlOf(db), scope)), memoryStream(db, scope), mailStream(db, scope)];
}

function toResult({ described, text, match, matched }: Hit): SearchResult {
  const { snippet, highlights } = snippetOf(text, match.spans);
  // The viewer finds text as written, so it is given the longest match, not the query.
  const [q] = highlights.map((range) => snippet.slice(...range)).sort((a, b) => b.length - a.length);
  const marks = q && described.kind === "transcript" ? `&${new URLSearchParams({ q })}` : "";
  return { ...described, snippet, highlights, url: described.url + marks, matched };
}

export const searchRecord = defineOperation({
  name: "search.all",
  summary: "Search the transcripts, memories and mail that you may read. Any text is a query.",
  allow: ["reader", "seat", "machine"],
  input: filtersSchema.extend({
    q: z.string().max(MAX_QUERY_LENGTH).describe('Words that must all occur, "a phrase", a path or a #ref.'),
    sort: z.enum(SORTS).default("relevance"),
    partial: z
      .stringbool()
      .default(false)
      .describe("If nothing matches, take the last word for a beginning."),
    ...pageFields(20, 100),
  }),
  output: searchAnswerSchema,
  async run(ctx, { q, sort, partial, limit, cursor, ...filters }) {
    const resumed = decodeCursor(cursor, placeSchema);
    const incomplete = !(await catchUp(ctx));
    const scope = await scopeOf(ctx, filters);
    const { terms, exact } = parseQuery(q);
    if (terms.length === 0) return { results: [], nextCursor: null, ...BY_WORDS, incomplete };

    const streams = await streamsOf(ctx, scope);
    const byMeaning =
      sort === "relevance" && !exact && !scope.speaker && !scope.tool && filters.kind !== "mail";
    const { memories, ...retrieval } = byMeaning
      ? await nearestIn(ctx, q, scope)
      : { ...BY_WORDS, memories: [] };
    const [from, to] = scope.range;

    async function read(place: Place, missing: number): Promise<Window> {
      const search = { streams, query: parseQuery(q, place.partial), from };
      const bounds = place.bounds.map((bound) => Math.min(bound, to));
      if (sort === "newest") return newestWindow(search, bounds, missing);
      const window = await bestWindow(search, bounds);
      return place.first
        ? { ...window, hits: await fuse(ctx.store.read, scope, search.query, window, memories) }
        : window;
    }

    const start = resumed ?? { bounds: streams.map(() => to), shown: 0, first: true, partial: false };
    let page = await fillPage(start, limit, read);
    if (partial && !resumed && page.hits.every(({ matched }) => matched === "meaning")) {
      page = await fillPage({ ...start, partial }, limit, read);
    }
    const results = page.hits.map(toResult);
    return { results, nextCursor: page.next && encodeCursor(page.next), ...retrieval, incomplete };
  },
});
