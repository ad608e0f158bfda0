"use client";

import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { RECOMMENDATIONS } from "@/components/health/looks";
import type { SeatView } from "@/lib/seats/views";
import { useAsk } from "./use-ask";

/** The action that the seat's level calls for, unless that level is no warning. */
export function recommendedFor({ health }: SeatView): "refresh" | "delegate" | "checkpoint" | null {
  const { past, recoveryArmed, tooLittleEvidence, recommendation } = health;
  return past || recoveryArmed || tooLittleEvidence || recommendation === "continue" ? null : recommendation;
}

/** The recommendation beside a level, which an operator can press. */
export function Advice({ seat }: { seat: SeatView }): ReactNode {
  const { mayAct } = useMe();
  const { ask, dialog } = useAsk(seat);
  const kind = recommendedFor(seat);
  return (
    <>
      {kind && !mayAct && <span className="truncate text-xs">{RECOMMENDATIONS[kind]}</span>}
      {kind && mayAct && (
        <button
          type="button"
          aria-label={`Recommended: ${RECOMMENDATIONS[kind]}`}
          className="h-5 truncate rounded border border-line-strong bg-surface px-1.5 font-medium text-xs transition-colors hover:bg-subtle"
          onClick={() => ask(kind)}
        >
          {RECOMMENDATIONS[kind]}
        </button>
      )}
      {dialog}
    </>
  );
}
