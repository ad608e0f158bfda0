"use client";

import { type ReactNode, useState } from "react";
import { LIMIT_LABELS } from "@/components/actions/ability";
import { ACTION_LOOKS } from "@/components/actions/looks";
import { useApi } from "@/components/data/use-api";
import { Badge, StateBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { WithCode } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import type { ActionView } from "@/lib/actions/views";
import { plural } from "@/lib/core/text";
import type { SeatView } from "@/lib/seats/views";
import { abilityFor, BULK_LOOKS, type BulkKind } from "./plan";
import { type BulkRun, useBulkRun } from "./use-bulk-run";

function Line({ seat, badge, text }: { seat: SeatView; badge?: ReactNode; text: string }): ReactNode {
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-3 px-3 py-2 sm:grid-cols-[11rem_minmax(0,1fr)_auto]">
      <span className="font-medium wrap-anywhere">{seat.name}</span>
      <span className="text-muted wrap-anywhere max-sm:order-last max-sm:col-span-2">
        <WithCode text={text} />
      </span>
      <span className="flex">{badge}</span>
    </li>
  );
}

function FollowedLine({ seat, requested }: { seat: SeatView; requested: ActionView }): ReactNode {
  const { data: action = requested } = useApi<ActionView>(
    `/actions/${requested.id}`,
    { topics: ["action"], seatId: seat.id },
    { initialData: requested },
  );
  return <Line seat={seat} badge={<StateBadge look={ACTION_LOOKS[action.state]} />} text={action.detail} />;
}

function AbleLine({ seat, kind, bulk }: { seat: SeatView; kind: BulkKind; bulk: BulkRun }): ReactNode {
  const outcome = bulk.outcomes.get(seat.id);
  if (!outcome) {
    const { works, reason } = abilityFor(seat, kind);
    const labels = {
      unconfirmed: works === "later" && LIMIT_LABELS.later,
      running: "Asking…",
      ended: "Not asked",
    };
    const which =
      seat.liveSessions > 1 && kind in seat.abilities ? " Of its live sessions, the worst is asked." : "";
    return (
      <Line
        seat={seat}
        badge={labels[bulk.state] && <Badge>{labels[bulk.state]}</Badge>}
        text={reason + which}
      />
    );
  }
  if ("error" in outcome)
    return <Line seat={seat} badge={<StateBadge look={ACTION_LOOKS.failed} />} text={outcome.error} />;
  if (outcome.action) return <FollowedLine seat={seat} requested={outcome.action} />;
  return <Line seat={seat} badge={<StateBadge look={ACTION_LOOKS.done} />} text={BULK_LOOKS[kind].does} />;
}

function Lines({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <div>
      <h3 className="mb-1.5 font-medium">{title}</h3>
      <ul aria-label={title} className="divide-y rounded-lg border">
        {children}
      </ul>
    </div>
  );
}

interface BulkDialogProps {
  seats: readonly SeatView[];
  kind: BulkKind;
  onClose(): void;
}

export function BulkDialog({ seats: chosen, kind, onClose }: BulkDialogProps): ReactNode {
  // As they were when it opened, so that what is confirmed is what was read.
  const [seats] = useState(chosen);
  const bulk = useBulkRun(kind);
  const { label, does } = BULK_LOOKS[kind];
  const unable = seats.filter((seat) => abilityFor(seat, kind).works === "never");
  const able = seats.filter((seat) => !unable.includes(seat));
  const left = able.filter(({ id }) => !("action" in (bulk.outcomes.get(id) ?? {})));

  const footer = (
    <>
      <p role="status" className="mr-auto text-muted">
        {bulk.state !== "unconfirmed" &&
          `${able.length - left.length} of ${plural(seats.length, "seat")} took it.`}
      </p>
      {/* The second half of a double click may land on a button that was not there for the first. */}
      <Button onClick={({ detail }) => detail < 2 && (bulk.state === "running" ? bulk.stop() : onClose())}>
        {{ unconfirmed: "Cancel", running: "Stop", ended: "Close" }[bulk.state]}
      </Button>
      {left.length > 0 && (
        <Button
          variant="primary"
          busy={bulk.state === "running"}
          onClick={({ detail }) => detail < 2 && bulk.run(left)}
        >
          {bulk.state === "ended"
            ? `Try ${plural(left.length, "seat")} again`
            : `${label} ${plural(left.length, "seat")}`}
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      wide
      keepOnOutsideClick
      title={`${label}: ${plural(seats.length, "seat")}`}
      description={`For each: ${does.charAt(0).toLowerCase()}${does.slice(1)}`}
      footer={footer}
      onClose={onClose}
    >
      <div className="grid grid-cols-1 gap-4">
        <Lines title="Cannot take it">
          {unable.map((seat) => {
            const { reason, fix } = abilityFor(seat, kind);
            return (
              <Line
                key={seat.id}
                seat={seat}
                badge={<Badge tone="yellow">Left out</Badge>}
                text={`${reason} ${fix ?? ""}`}
              />
            );
          })}
        </Lines>
        <Lines title={bulk.state === "unconfirmed" ? "Will be asked" : "Outcome"}>
          {able.map((seat) => (
            <AbleLine key={seat.id} seat={seat} kind={kind} bulk={bulk} />
          ))}
        </Lines>
      </div>
    </Dialog>
  );
}
