"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useMemo } from "react";
import { setInAddress } from "@/components/data/address";
import { CLOCK_REFRESH_MS, type Follows, useApi } from "@/components/data/use-api";
import { LANE_STATES, type LaneState, laneMatches } from "@/lib/work/filter";
import type { Work, WorkLane } from "@/lib/work/views";

const SEAT_CHANGES_REST_MS = 1000;

export const FOLLOWS_WORK: Follows = {
  topics: ["work", "github", "seat", "mail", "action"],
  // A busy team's seats change many times a second, and their lanes seldom do.
  patch: () => new Promise((resolve) => setTimeout(resolve, SEAT_CHANGES_REST_MS, false)),
};
export const MOST_LANES = 2000;

export function useWork(): UseQueryResult<Work> {
  return useApi<Work>(`/work?limit=${MOST_LANES}`, FOLLOWS_WORK, { refetchInterval: CLOCK_REFRESH_MS });
}

export interface Filters {
  q: string;
  repo: string;
  state: LaneState | "";
}

export function useFilters(): Filters {
  const query = useSearchParams();
  const state = query.get("state") ?? "";
  return {
    q: (query.get("q") ?? "").trim().slice(0, 200),
    repo: (query.get("repo") ?? "").slice(0, 200),
    state: Object.hasOwn(LANE_STATES, state) ? (state as LaneState) : "",
  };
}

export function clearFilters(): void {
  setInAddress({ q: "", repo: "", state: "" });
}

/** `among` leaves the state aside, so that each state can show its count. */
export function useFilteredLanes(lanes: readonly WorkLane[]): {
  among: WorkLane[];
  shown: WorkLane[];
  view: string;
} {
  const { q, repo, state } = useFilters();
  return useMemo(() => {
    const among = lanes.filter((lane) => (!repo || lane.project === repo) && laneMatches(lane, q));
    return {
      among,
      shown: state ? among.filter(LANE_STATES[state]) : among,
      view: JSON.stringify([q, repo, state]),
    };
  }, [lanes, q, repo, state]);
}
