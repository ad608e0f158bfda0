"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useRef } from "react";
import { api } from "@/components/data/api";
import type { Follows } from "@/components/data/use-api";
import type { TranscriptItem, TranscriptPage } from "@/lib/transcripts/views";

const PAGE = 300;

/** An unbroken stretch of a transcript. */
export interface Stretch {
  items: TranscriptItem[];
  resumeCursor: string;
  atEnd: boolean;
}

export type Move = "start" | "end" | "earlier" | "later";

async function moved(path: string, held: Stretch | undefined, move: Move): Promise<Stretch> {
  const read = (query: string, limit: number = PAGE): Promise<TranscriptPage> =>
    api("GET", `${path}?${query}&limit=${limit}`);
  if (held && move === "earlier") {
    const first = held.items[0]?.index ?? 0;
    const earlier: TranscriptItem[] = [];
    // A page of long items ends early, and must leave no gap.
    for (let from = Math.max(0, first - PAGE); from < first; ) {
      const { items } = await read(`from=${from}`, first - from);
      earlier.push(...items);
      from = items.length > 0 ? from + items.length : first;
    }
    return { ...held, items: [...earlier, ...held.items] };
  }
  const kept = move === "later" ? held : undefined;
  const page = await read(kept ? `cursor=${kept.resumeCursor}` : `from=${move === "end" ? -PAGE : 0}`);
  return {
    items: [...(kept?.items ?? []), ...page.items],
    resumeCursor: page.resumeCursor,
    atEnd: page.nextCursor === null,
  };
}

interface TranscriptQuery {
  data: Stretch | undefined;
  error: Error | null;
  refetch(): unknown;
  go(move: Move): Promise<unknown>;
}

/** Reads a transcript a page at a time, and follows it live once its end is on the page. */
export function useTranscript(sessionId: string, seatId: string): TranscriptQuery {
  const client = useQueryClient();
  const asked = useRef<Move | null>(null);
  const path = `/sessions/${sessionId}/transcript`;
  const { data, error, refetch } = useQuery({
    queryKey: [path],
    queryFn: () => {
      const held = client.getQueryData<Stretch>([path]);
      const move = asked.current;
      asked.current = null;
      return held && !held.atEnd && !move ? held : moved(path, held, move ?? "later");
    },
    meta: { topics: ["transcript"], seatId } satisfies Follows,
    structuralSharing: false,
    gcTime: 0,
  });
  return {
    data,
    error,
    refetch,
    go(move) {
      asked.current = move;
      return refetch();
    },
  };
}
