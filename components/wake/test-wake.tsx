"use client";

import type { ReactNode } from "react";
import { KIND_LOOKS } from "@/components/actions/looks";
import { useAsk } from "@/components/actions/use-ask";
import { useMe } from "@/components/data/me";
import { Button } from "@/components/ui/button";
import type { SeatView } from "@/lib/seats/views";

export function TestWake({ seat }: { seat: SeatView }): ReactNode {
  const { mayAct } = useMe();
  const { ask, dialog } = useAsk(seat);
  if (!mayAct) return null;
  return (
    <>
      <Button size="sm" icon={KIND_LOOKS.wake.icon} onClick={() => ask("wake")}>
        Test wake
      </Button>
      {dialog}
    </>
  );
}
