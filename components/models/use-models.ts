import type { UseQueryResult } from "@tanstack/react-query";
import { useApi } from "@/components/data/use-api";
import type { ModelsView } from "@/lib/models/views";

export function useModels(refetchInterval?: number): UseQueryResult<ModelsView> {
  return useApi<ModelsView>("/models", { topics: ["models"] }, { refetchInterval });
}
