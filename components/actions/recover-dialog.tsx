"use client";

import type { UseMutationResult } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "@/components/data/use-api";
import { CONFIDENCE_LOOKS } from "@/components/recovery/looks";
import { Recovery } from "@/components/recovery/recovery";
import { StateBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { ActionView } from "@/lib/actions/views";
import type { RecoveryView } from "@/lib/recovery/views";
import type { SeatView } from "@/lib/seats/views";
import { LiveActionStatus } from "./action-status";

const VERDICTS: Record<RecoveryView["confidence"], string> = {
  recovered: "Every check could be made.",
  degraded: "Some checks could not be settled, and the brief says so.",
};

function Outcome({ seat, action }: { seat: SeatView; action: ActionView }): ReactNode {
  const recovery = useApi<RecoveryView>(`/recoveries/${action.recoveryId}`, {
    topics: ["recovery"],
    seatId: seat.id,
  });
  return (
    <Loaded query={recovery}>
      {(data) => (
        <div className="grid gap-4">
          <LiveActionStatus requested={action} receiver={seat} />
          <p className="flex items-start gap-2">
            <StateBadge look={CONFIDENCE_LOOKS[data.confidence]} /> {VERDICTS[data.confidence]}
          </p>
          <Recovery recovery={data} />
        </div>
      )}
    </Loaded>
  );
}

interface Props {
  seat: SeatView;
  request: UseMutationResult<ActionView, Error, void>;
  onClose(): void;
}

export function RecoverDialog({ seat, request, onClose }: Props): ReactNode {
  return (
    <Dialog
      wide
      title={`Recover ${seat.name}`}
      description="Its state, rebuilt from the shared record and from GitHub."
      onClose={onClose}
      footer={<Button onClick={onClose}>Close</Button>}
    >
      {request.data && <Outcome seat={seat} action={request.data} />}
      {request.error && (
        <Notice
          kind="error"
          action={
            <Button size="sm" onClick={() => request.mutate()}>
              Try again
            </Button>
          }
        >
          {request.error.message}
        </Notice>
      )}
      {request.isPending && (
        <p role="status" className="flex items-center justify-center gap-2 py-16 text-muted">
          <LoaderCircle aria-hidden className="size-4 animate-spin" /> Running the six checks…
        </p>
      )}
    </Dialog>
  );
}
