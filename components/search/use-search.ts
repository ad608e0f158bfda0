"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { api, withQuery } from "@/components/data/api";
import type { PagedList } from "@/components/data/use-api";
import type { SearchAnswer, SearchResult } from "@/lib/search/views";
import { apiPathOf, type Place, readPlace } from "./place";

const TYPING_PAUSE_MS = 150;
const INDEXING_REFRESH_MS = 3000;

/** The controls follow each key at once, and the address and the results after a pause. */
export function usePlace(): { typed: Place; settled: Place; change(fields: Partial<Place>): void } {
  const address = useSearchParams();
  const settled = readPlace(address);
  const [draft, setDraft] = useState<Place | null>(null);
  const wanted = draft && withQuery("/search", draft);
  if (wanted === withQuery("/search", settled)) setDraft(null);
  useEffect(() => {
    if (!wanted) return;
    const timer = setTimeout(() => window.history.replaceState(null, "", wanted), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [wanted]);
  const typed = draft ?? settled;
  return { typed, settled, change: (fields) => setDraft({ ...typed, ...fields }) };
}

export interface Found extends PagedList<SearchResult> {
  first: SearchAnswer | undefined;
  /** The results are still those of the query before. */
  stale: boolean;
}

/** Results do not follow the change log: a list that reorders itself cannot be read. */
export function useResults(place: Place): Found {
  const path = apiPathOf(place);
  const query = useInfiniteQuery({
    queryKey: [path, "pages"],
    queryFn: ({ pageParam }) => api<SearchAnswer>("GET", withQuery(path, { cursor: pageParam })),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    meta: { topics: [] },
    staleTime: 0,
    refetchOnWindowFocus: false,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.pages[0]?.incomplete ? INDEXING_REFRESH_MS : false),
  });
  const results = query.data?.pages.flatMap((page) => page.results);
  return {
    data: results && [...new Map(results.map((result) => [result.id, result])).values()],
    first: query.data?.pages[0],
    stale: query.isPlaceholderData,
    error: query.error,
    refetch: query.refetch,
    hasMore: query.hasNextPage,
    loadingMore: query.isFetchingNextPage,
    loadMore: query.fetchNextPage,
  };
}
