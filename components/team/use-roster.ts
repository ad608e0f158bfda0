"use client";

import { type Follows, type PagedList, usePagedApi } from "@/components/data/use-api";
import type { SeatView } from "@/lib/seats/views";

/** All that a roster entry draws on. */
export const ENTRY_TOPICS: Follows["topics"] = ["seat", "mail", "recovery", "action", "github"];

export function useRoster(): PagedList<SeatView> {
  return usePagedApi<SeatView>("/seats?limit=500", "seats", { topics: ENTRY_TOPICS });
}
