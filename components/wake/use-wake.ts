"use client";

import type { UseMutationResult, UseQueryResult } from "@tanstack/react-query";
import { api } from "@/components/data/api";
import { CLOCK_REFRESH_MS, useApi, useWrite } from "@/components/data/use-api";
import type { SeatWakeView, TeamWake } from "@/lib/wake/views";

export function useTeamWake(): UseQueryResult<TeamWake> {
  return useApi("/wake", { topics: ["settings", "seat"] }, { refetchInterval: CLOCK_REFRESH_MS });
}

export function useSeatWake(seatId: string): UseQueryResult<SeatWakeView> {
  return useApi(
    `/seats/${seatId}/wake`,
    { topics: ["settings", "seat", "mail", "action"], seatId },
    { refetchInterval: CLOCK_REFRESH_MS },
  );
}

interface SeatWakeChange {
  benched?: boolean;
  route?: SeatWakeView["choice"];
  webhookUrl?: string | null;
}

export function useSeatWakeChange(seatId: string): UseMutationResult<SeatWakeView, Error, SeatWakeChange> {
  return useWrite((change: SeatWakeChange) => api<SeatWakeView>("PATCH", `/seats/${seatId}/wake`, change));
}
