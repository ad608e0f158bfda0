"use client";

import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, withQuery } from "@/components/data/api";
import type { Follows } from "@/components/data/use-api";
import type { Found } from "@/lib/transcripts/views";

/** Searches the whole session once, and from then on only what is new. */
export function useMatches(sessionId: string, seatId: string, q: string): UseQueryResult<Found> {
  const path = withQuery(`/sessions/${sessionId}/find`, { q });
  return useQuery({
    queryKey: [path],
    async queryFn({ client }) {
      const held = client.getQueryData<Found>([path]);
      const more = await api<Found>("GET", `${path}&from=${held?.total ?? 0}`);
      return { total: more.total, matches: [...(held?.matches ?? []), ...more.matches] };
    },
    meta: { topics: ["transcript"], seatId } satisfies Follows,
    enabled: q !== "",
    gcTime: 0,
  });
}
