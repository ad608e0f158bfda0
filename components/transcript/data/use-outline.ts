"use client";

import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api } from "@/components/data/api";
import type { Follows } from "@/components/data/use-api";
import { joinOutlines } from "@/lib/transcripts/outline/marks";
import type { Outline } from "@/lib/transcripts/outline/model";

/** The whole outline once, and from then on only what is new. */
export function useOutline(sessionId: string, seatId: string): UseQueryResult<Outline> {
  const path = `/sessions/${sessionId}/outline`;
  return useQuery({
    queryKey: [path],
    async queryFn({ client }) {
      const held = client.getQueryData<Outline>([path]);
      const more = await api<Outline>("GET", `${path}?from=${held?.settled ?? 0}`);
      if (!held) return more;
      return more.marks === "" && more.from === held.marks.length ? held : joinOutlines(held, more);
    },
    meta: { topics: ["transcript"], seatId } satisfies Follows,
    structuralSharing: false,
    gcTime: 0,
  });
}
