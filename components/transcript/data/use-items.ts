"use client";

import { useEffect, useRef, useState } from "react";
import { api } from "@/components/data/api";
import type { TranscriptItem, TranscriptPage } from "@/lib/transcripts/views";

export type ItemOf<Kind extends TranscriptItem["kind"]> = Extract<TranscriptItem, { kind: Kind }>;

const WINDOW = 100;
const MAX_HELD = 3000;
/** A reader who drags the scroll bar passes many windows, and only the last is worth fetching. */
const MAX_IN_FLIGHT = 3;

type Held = ReadonlyMap<number, TranscriptItem>;

function withItems(held: Held, items: readonly TranscriptItem[]): Held {
  const fresh = items.map((item) => [item.index, item] as const);
  return new Map([...[...held].slice(-MAX_HELD), ...fresh]);
}

/** Fetches the windows that hold the wanted items, and forgets the oldest. */
export function useItems(
  sessionId: string,
  wanted: readonly number[],
): { items: Held; error: Error | null; retry(): void } {
  const [items, setItems] = useState<Held>(new Map());
  const [error, setError] = useState<Error | null>(null);
  const inFlight = useRef(new Set<number>());

  async function fetchWindow(start: number): Promise<void> {
    // A page of long items ends early, and the last window grows.
    let from = start;
    while (items.has(from)) from++;
    inFlight.current.add(start);
    try {
      const page = await api<TranscriptPage>(
        "GET",
        `/sessions/${sessionId}/transcript?from=${from}&limit=${start + WINDOW - from}`,
      );
      if (page.items.length === 0) throw new Error("The transcript has changed. Load the page again.");
      setItems((held) => withItems(held, page.items));
    } catch (failure) {
      setError(failure as Error);
    } finally {
      inFlight.current.delete(start);
    }
  }

  useEffect(() => {
    for (const index of error ? [] : wanted) {
      const start = index - (index % WINDOW);
      if (!items.has(index) && !inFlight.current.has(start) && inFlight.current.size < MAX_IN_FLIGHT)
        void fetchWindow(start);
    }
  });

  return { items, error, retry: () => setError(null) };
}
