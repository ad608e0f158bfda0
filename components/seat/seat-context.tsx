"use client";

import { createContext, type ReactNode, use } from "react";
import { CLOCK_REFRESH_MS, useApi } from "@/components/data/use-api";
import { ENTRY_TOPICS } from "@/components/team/use-roster";
import type { SeatDetail } from "@/lib/seats/views";

const SeatContext = createContext<SeatDetail | null>(null);

/** Keeps the seat that the server drew current, for all the tabs of its page. */
export function SeatProvider({ initial, children }: { initial: SeatDetail; children: ReactNode }): ReactNode {
  const { data = initial } = useApi<SeatDetail>(
    `/seats/${initial.id}`,
    { topics: [...ENTRY_TOPICS, "settings"], seatId: initial.id },
    { initialData: initial, refetchInterval: CLOCK_REFRESH_MS },
  );
  return <SeatContext value={data}>{children}</SeatContext>;
}

export function useSeat(): SeatDetail {
  const seat = use(SeatContext);
  if (!seat) throw new Error("useSeat works only inside a seat's page.");
  return seat;
}
