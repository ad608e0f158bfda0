"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import type { ActionView } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";
import { DelegateDialog } from "./delegate-dialog";
import { RecoverDialog } from "./recover-dialog";

export function SeatActions({ seat, size }: { seat: SeatView; size?: "sm" }): ReactNode {
  const { mayAct } = useMe();
  const [open, setOpen] = useState<"recover" | "delegate" | null>(null);
  const recover = useWrite(() => api<ActionView>("POST", `/seats/${seat.id}/actions`, { kind: "recover" }));
  const close = (): void => setOpen(null);
  const shared = { size, disabled: !mayAct, title: mayAct ? undefined : "This needs the operator role." };

  function startRecovery(): void {
    recover.mutate();
    setOpen("recover");
  }

  return (
    <div className="flex gap-1.5">
      <Button {...shared} onClick={startRecovery}>
        Recover
      </Button>
      <Button {...shared} onClick={() => setOpen("delegate")}>
        Delegate checkpoint
      </Button>
      {open === "recover" && <RecoverDialog seat={seat} request={recover} onClose={close} />}
      {open === "delegate" && <DelegateDialog seat={seat} onClose={close} />}
    </div>
  );
}
