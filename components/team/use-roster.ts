"use client";

import {
  type QueryClient,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { api, withQuery } from "@/components/data/api";
import { CLOCK_REFRESH_MS, type Follows } from "@/components/data/use-api";
import type { SeatList, SeatView } from "@/lib/seats/views";
import { keepUnchanged, type RosterData, withSeats } from "./roster-data";

/** All that a roster entry draws on. */
export const ENTRY_TOPICS: Follows["topics"] = ["seat", "mail", "recovery", "action", "github"];

const KEY = ["roster"];
/** As many as the route takes. */
const MOST_IN_A_PATCH = 100;

async function fetchRoster(): Promise<RosterData> {
  // By id, since a seat that moves between two pages comes on both.
  const seats = new Map<string, SeatView>();
  let cursor: string | null = null;
  do {
    const page: SeatList = await api("GET", withQuery("/seats?limit=500", { cursor }));
    for (const seat of page.seats) seats.set(seat.id, seat);
    cursor = page.nextCursor;
  } while (cursor);
  return { seats: [...seats.values()], wholeAt: Date.now() };
}

async function patchRoster(client: QueryClient, ids: string[]): Promise<boolean> {
  // Each patch restarts the query's own timer, and the other seats' presence still has to move with the clock.
  const age = Date.now() - (client.getQueryData<RosterData>(KEY)?.wholeAt ?? 0);
  if (age > CLOCK_REFRESH_MS || ids.length > MOST_IN_A_PATCH) return false;
  const { seats } = await api<SeatList>("GET", withQuery("/seats", { ids: ids.join(",") }));
  client.setQueryData<RosterData>(KEY, (roster) => roster && withSeats(roster, ids, seats));
  return true;
}

const seatsOf = (roster: RosterData): SeatView[] => roster.seats;

export function rosterQuery(
  client: QueryClient,
  firstJson?: string,
): UseQueryOptions<RosterData, Error, SeatView[]> {
  const follows: Follows = { topics: ENTRY_TOPICS, patch: (ids) => patchRoster(client, ids) };
  return {
    queryKey: KEY,
    queryFn: fetchRoster,
    initialData: () => (firstJson ? { seats: JSON.parse(firstJson), wholeAt: Date.now() } : undefined),
    // This is also given what `select` returns, which is already shared.
    structuralSharing: (before, after) =>
      Array.isArray(after) ? after : keepUnchanged(before as RosterData | undefined, after as RosterData),
    select: seatsOf,
    meta: follows,
    refetchInterval: CLOCK_REFRESH_MS,
  };
}

/** Every seat, by who needs attention. When one changes, only that one is fetched. */
export function useRoster(firstJson?: string): UseQueryResult<SeatView[]> {
  return useQuery(rosterQuery(useQueryClient(), firstJson));
}
