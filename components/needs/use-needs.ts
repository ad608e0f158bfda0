"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { useMe } from "@/components/data/me";
import { useApi } from "@/components/data/use-api";
import type { NeedKind, NeedList, NeedText, NeedView } from "@/lib/needs/views";

/** Kept current in a hidden tab too, whose title and notifications follow it. */
export function useNeeds(): UseQueryResult<NeedList> {
  return useApi<NeedList>("/needs", { topics: ["needs", "alerts"], inBackground: true });
}

const TEXT_TOPICS: Partial<Record<NeedKind, "transcript" | "recovery">> = {
  waiting: "transcript",
  stuck: "transcript",
  question: "recovery",
  degraded: "recovery",
};

/** What the record says of a need, for those who may read it. */
export function useNeedText({ id, kind, seatId }: NeedView, open: boolean = true): UseQueryResult<NeedText> {
  const topic = TEXT_TOPICS[kind];
  const enabled = useMe().mayRead && open && topic !== undefined;
  return useApi<NeedText>(
    `/needs/${id}/text`,
    { topics: topic ? [topic] : [], seatId: seatId ?? undefined },
    { enabled },
  );
}
