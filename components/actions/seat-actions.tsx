"use client";

import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { Button } from "@/components/ui/button";
import type { SeatView } from "@/lib/seats/views";
import { ActionMenu } from "./action-menu";
import { recommendedFor } from "./advice";
import { KIND_LOOKS } from "./looks";
import { useAsk } from "./use-ask";

/** `sm` is for a roster row, where the recommended action stands beside the level instead. */
export function SeatActions({ seat, size }: { seat: SeatView; size?: "sm" }): ReactNode {
  const { mayAct } = useMe();
  const { ask, dialog } = useAsk(seat);
  const recommended = mayAct && !size ? recommendedFor(seat) : null;
  const shared = { size, disabled: !mayAct, title: mayAct ? undefined : "This needs the operator role." };
  return (
    <div className="flex items-center gap-1.5">
      {!mayAct && !size && <p className="mr-1.5 text-muted text-xs">For operators</p>}
      {recommended && recommended !== "delegate" && (
        <Button variant="primary" className="max-sm:hidden" onClick={() => ask(recommended)}>
          {KIND_LOOKS[recommended].label}
        </Button>
      )}
      <Button {...shared} onClick={() => ask("recover")}>
        Recover
      </Button>
      <Button
        {...shared}
        variant={recommended === "delegate" ? "primary" : undefined}
        aria-label="Delegate checkpoint"
        onClick={() => ask("delegate")}
      >
        {size ? "Delegate" : "Delegate checkpoint"}
      </Button>
      <ActionMenu seat={seat} size={size} ask={ask} />
      {dialog}
    </div>
  );
}
