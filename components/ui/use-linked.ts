"use client";

import { useSearchParams } from "next/navigation";
import { useEffect } from "react";
import type { PagedList } from "@/components/data/use-api";

/** The id of the row that a field of the address names. Pages of the list are loaded until it is among them. */
export function useLinked(field: string, list: PagedList<{ id: string }>): string | null {
  const linked = useSearchParams().get(field);
  const furtherDown = linked && list.hasMore && !list.error && !list.data?.some(({ id }) => id === linked);
  const { loadingMore, loadMore } = list;
  useEffect(() => {
    if (furtherDown && !loadingMore) loadMore();
  }, [furtherDown, loadingMore, loadMore]);
  return linked;
}

/** The `ref` of that row. */
export function reveal(node: HTMLElement | null): void {
  node?.scrollIntoView({ block: "nearest" });
}
