"use client";

import {
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type { Topic } from "@/lib/changes/record";
import { api, withQuery } from "./api";
import { noteWrite } from "./own-writes";

/** The changes after which a query is fetched again: those of these topics, for this seat if one is named. */
export type Follows = {
  topics: readonly Topic[];
  seatId?: string;
  /** Keeps it current in a hidden tab too. Any other query waits until its tab is looked at. */
  inBackground?: boolean;
  /** Brings these seats' share of the data up to date, in place of a whole fetch. False asks for that after all. */
  patch?(seatIds: string[]): Promise<boolean>;
};

/** Presence and ages move with the clock, without any write. */
export const CLOCK_REFRESH_MS = 30_000;

export function useApi<T>(
  path: string,
  follows: Follows,
  options: { initialData?: T; enabled?: boolean; refetchInterval?: number } = {},
): UseQueryResult<T> {
  return useQuery({
    queryKey: [path],
    queryFn: () => api<T>("GET", path),
    meta: follows,
    refetchIntervalInBackground: follows.inBackground,
    ...options,
  });
}

export interface PagedList<Item> {
  /** Undefined until the first page is in. */
  data: Item[] | undefined;
  error: Error | null;
  dataUpdatedAt?: number;
  /** Tells another list from the same one after a change. A list that is not live has none. */
  path?: string;
  refetch(): void;
  hasMore: boolean;
  loadingMore: boolean;
  loadMore(): void;
}

/** A list route paged by cursor, whose reply holds its items under `field`. */
export function usePagedApi<Item>(path: string, field: string, follows: Follows): PagedList<Item> {
  type Page = { nextCursor: string | null } & Record<string, unknown>;
  const query = useInfiniteQuery({
    queryKey: [path, "pages"],
    queryFn: ({ pageParam }) => api<Page>("GET", withQuery(path, { cursor: pageParam })),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    meta: follows,
    refetchInterval: CLOCK_REFRESH_MS,
  });
  return {
    data: query.data?.pages.flatMap((page) => page[field] as Item[]),
    error: query.error,
    dataUpdatedAt: query.dataUpdatedAt,
    path,
    refetch: query.refetch,
    hasMore: query.hasNextPage,
    loadingMore: query.isFetchingNextPage,
    loadMore: query.fetchNextPage,
  };
}

/** A write. What is on the page is fetched again afterwards, without waiting for the change stream. */
export function useWrite<Result, Input = void>(
  send: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: send,
    onSuccess() {
      noteWrite();
      void client.invalidateQueries();
    },
  });
}
