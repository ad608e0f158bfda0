"use client";

import type { ReactNode } from "react";
import { ActionDialog } from "@/components/actions/action-dialog";
import { useApi } from "@/components/data/use-api";
import { ConnectDialog } from "@/components/seat/connect-dialog";
import { Button } from "@/components/ui/button";
import { WithCode } from "@/components/ui/code";
import { CommandBlock } from "@/components/ui/command";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/states";
import type { NeedView } from "@/lib/needs/views";
import type { SeatView } from "@/lib/seats/views";
import { CollisionDialog } from "./collision-dialog";
import { SessionDialog } from "./session-dialog";

interface Props {
  need: NeedView;
  onClose(): void;
}

function MachineDialog({ need: { name, reason, detail }, onClose }: Props): ReactNode {
  return (
    <Dialog
      title={`Reconnect ${name}`}
      description={reason}
      onClose={onClose}
      footer={<Button onClick={onClose}>Close</Button>}
    >
      <p className="mb-3">
        <WithCode text={detail ?? ""} />
      </p>
      <CommandBlock args="doctor" />
    </Dialog>
  );
}

function SeatDialog({ need, onClose }: Props): ReactNode {
  const query = useApi<SeatView>(`/seats/${need.seatId}`, {
    topics: ["seat", "action", "recovery"],
    seatId: need.seatId ?? undefined,
  });
  const seat = query.data;
  if (!seat) {
    return (
      query.error && (
        <Dialog title={need.name} description={need.reason} onClose={onClose}>
          <Loaded query={query}>{() => null}</Loaded>
        </Dialog>
      )
    );
  }
  switch (need.remedy) {
    case "checkpoint":
    case "delegate":
    case "recover":
    case "wake":
      return <ActionDialog seat={seat} kind={need.remedy} onClose={onClose} />;
    case "connect":
      return <ConnectDialog seat={seat} onClose={onClose} />;
    case "release":
      return <CollisionDialog seat={seat} collisionId={need.subjectId} onClose={onClose} />;
    default:
      return <SessionDialog need={need} seat={seat} onClose={onClose} />;
  }
}

export function RemedyDialog(props: Props): ReactNode {
  return props.need.seatId ? <SeatDialog {...props} /> : <MachineDialog {...props} />;
}
