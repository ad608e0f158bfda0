"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { CLOCK_REFRESH_MS, useApi } from "@/components/data/use-api";
import type { Writing } from "@/lib/posts/views";

export function useWriting(): UseQueryResult<Writing> {
  return useApi<Writing>("/github/writing", { topics: ["post"] }, { refetchInterval: CLOCK_REFRESH_MS });
}

export function total(seats: Writing["seats"], what: "drafts" | "queued" | "failing"): number {
  return seats.reduce((sum, seat) => sum + seat[what], 0);
}
