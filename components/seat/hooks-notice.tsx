"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { WithCode } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import type { SeatView } from "@/lib/seats/views";
import { ConnectDialog } from "./connect-dialog";
import { stepOf } from "./connect-step";

const NO_TOKEN = "Its mail and briefs wait until it is connected over MCP.";

export function HooksNotice({ seat }: { seat: SeatView }): ReactNode {
  const [open, setOpen] = useState(false);
  const { state, reason, fix } = seat.hooks;
  const step = stepOf(seat);
  const connect = state === "none" && (
    <Button size="sm" icon={step?.icon} onClick={() => setOpen(true)}>
      Connect it
    </Button>
  );
  return (
    <>
      {step && (
        <Notice kind={state === "silent" ? "warning" : "info"} className="mt-3" action={connect}>
          {reason} <WithCode text={fix ?? NO_TOKEN} />
        </Notice>
      )}
      {open && <ConnectDialog seat={seat} onClose={() => setOpen(false)} />}
    </>
  );
}
