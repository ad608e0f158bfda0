"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/data/use-api";
import { CONFIDENCE_LOOKS } from "@/components/recovery/looks";
import { Recovery } from "@/components/recovery/recovery";
import { StateBadge } from "@/components/ui/badge";
import { Loaded } from "@/components/ui/states";
import type { RecoveryView } from "@/lib/recovery/views";

const VERDICTS: Record<RecoveryView["confidence"], string> = {
  recovered: "Every check could be made.",
  degraded: "Some checks could not be settled, and the brief says so.",
};

export function RecoveryOutcome({ seatId, recoveryId }: { seatId: string; recoveryId: string }): ReactNode {
  const recovery = useApi<RecoveryView>(`/recoveries/${recoveryId}`, { topics: ["recovery"], seatId });
  return (
    <Loaded query={recovery}>
      {(data) => (
        <>
          <p className="flex items-start gap-2">
            <StateBadge look={CONFIDENCE_LOOKS[data.confidence]} /> {VERDICTS[data.confidence]}
          </p>
          <Recovery recovery={data} />
        </>
      )}
    </Loaded>
  );
}
