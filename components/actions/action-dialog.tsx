"use client";

import { LoaderCircle } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { api } from "@/components/data/api";
import { newKey } from "@/components/data/new-key";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { ActionKind, ActionView } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";
import { LimitNotice, limitOf } from "./ability";
import { ActionLink } from "./action-link";
import { LiveActionStatus } from "./action-status";
import { DelegateDialog } from "./delegate-dialog";
import { KIND_LOOKS } from "./looks";
import { RecoveryOutcome } from "./recovery-outcome";
import { SessionChoice } from "./session-choice";

/** What changes an agent's context is confirmed first. A delegation has a form of its own. */
const EFFECTS: Partial<Record<ActionKind, string>> = {
  recover: "The brief goes into the agent's context, and can change what it does next.",
  refresh: "What it rereads goes into the agent's context.",
  checkpoint: "A later recovery or delegation builds on what is saved.",
  compact: "What the summary leaves out is gone from the agent's context.",
};

const COMPACT_STEPS = [
  "The transcript is archived.",
  "Mail sent before now reaches the agent before it compacts.",
  "Mail sent from now on is held, and delivered afterwards in order.",
  "The agent is then given a recovery brief. No other seat is touched.",
];

interface Props {
  seat: SeatView;
  kind: ActionKind;
  onClose(): void;
}

/** Asks first where there is something to choose, confirm or explain, and then follows the action. */
export function ActionDialog({ seat, kind, onClose }: Props): ReactNode {
  const [sessionId, setSessionId] = useState(seat.sessionId);
  const [several] = useState(seat.liveSessions > 1);
  // The seat's abilities are those of the session on the roster.
  const known = kind !== "delegate" && (!several || sessionId === seat.sessionId);
  const limit = known ? limitOf(seat, kind) : null;
  // A recovery's ledger is worth reading even when no agent will get its brief.
  const barred = limit?.works === "never" && kind !== "recover";
  const [confirmed, setConfirmed] = useState(!several && !barred && !Object.hasOwn(EFFECTS, kind));
  const [key] = useState(newKey);
  const {
    mutate: send,
    data: requested,
    error,
  } = useWrite(() =>
    api<ActionView>(
      "POST",
      `/seats/${seat.id}/actions`,
      { kind, sessionId: several ? sessionId : undefined },
      { "Idempotency-Key": key },
    ),
  );
  useEffect(() => {
    if (confirmed && kind !== "delegate") send();
  }, [confirmed, kind, send]);

  if (confirmed && kind === "delegate")
    return <DelegateDialog seat={{ ...seat, sessionId }} onClose={onClose} />;

  const { label, does } = KIND_LOOKS[kind];
  const offered = !confirmed && !barred;
  // The second half of a double click may land on a button that was not there for the first.
  const footer = (
    <>
      <Button onClick={(event) => event.detail < 2 && onClose()}>{offered ? "Cancel" : "Close"}</Button>
      {offered && (
        <Button variant="primary" onClick={(event) => event.detail < 2 && setConfirmed(true)}>
          {kind === "delegate" ? "Continue" : label}
        </Button>
      )}
    </>
  );
  const retry = (
    <Button size="sm" onClick={() => send()}>
      Try again
    </Button>
  );
  return (
    <Dialog
      wide={kind === "recover" && confirmed}
      title={`${label}${kind === "wake" || kind === "delegate" ? ":" : ""} ${seat.name}`}
      description={does}
      onClose={onClose}
      footer={footer}
    >
      <div className="grid grid-cols-1 gap-4">
        {several && (
          <SessionChoice seat={seat} chosen={sessionId} onChoose={confirmed ? undefined : setSessionId} />
        )}
        {offered && EFFECTS[kind] && <p>{EFFECTS[kind]}</p>}
        {!confirmed && limit && <LimitNotice limit={limit} />}
        {offered && known && !limit && <p className="text-muted">{seat.abilities[kind].reason}</p>}
        {offered && kind === "compact" && (
          <ol className="list-decimal space-y-1.5 pl-5 marker:text-muted">
            {COMPACT_STEPS.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
        )}
        {error && (
          <Notice kind="error" action={retry}>
            {error.message}
          </Notice>
        )}
        {confirmed && !requested && !error && (
          <p role="status" className="flex items-center justify-center gap-2 py-12 text-muted">
            <LoaderCircle aria-hidden className="size-4 animate-spin" />
            {kind === "recover" ? "Running the six checks…" : "Asking…"}
          </p>
        )}
        {requested && (
          <LiveActionStatus requested={requested} receiver={limit ? seat : undefined}>
            {(action) => action.checkpointId && <ActionLink action={action} onFollow={onClose} />}
          </LiveActionStatus>
        )}
        {requested?.recoveryId && <RecoveryOutcome seatId={seat.id} recoveryId={requested.recoveryId} />}
      </div>
    </Dialog>
  );
}
