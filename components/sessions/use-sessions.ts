"use client";

import { withQuery } from "@/components/data/api";
import { type PagedList, usePagedApi } from "@/components/data/use-api";
import type { SessionView } from "@/lib/sessions/views";

export function useSessions(filters: Record<string, string>, seatId?: string): PagedList<SessionView> {
  return usePagedApi(withQuery("/sessions", filters), "sessions", { topics: ["seat", "transcript"], seatId });
}
