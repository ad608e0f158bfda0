"use client";

import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { CLOCK_REFRESH_MS, type Follows, useApi, useWrite } from "@/components/data/use-api";
import { StateBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { WithCode } from "@/components/ui/code";
import type { ActionView } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";
import { limitOf } from "./ability";
import { ActionSteps } from "./action-steps";
import { ACTION_LOOKS, titleOf } from "./looks";

/** What a queued action waits for changes with its seat, and with the switch that pauses wakes. */
export const PROGRESS_TOPICS: Follows["topics"] = ["action", "seat", "settings"];

export function ActionStatus({ action, children }: { action: ActionView; children?: ReactNode }): ReactNode {
  const { mayAct } = useMe();
  const cancel = useWrite(() => api("POST", `/actions/${action.id}/cancel`, {}));
  return (
    <div className="grid min-w-0 flex-1 grid-cols-1 gap-2.5">
      <div className="grid grid-cols-1 gap-1 wrap-anywhere">
        <div className="flex items-start gap-2">
          <p className="min-w-0 font-medium">{titleOf(action)}</p>
          <StateBadge look={ACTION_LOOKS[action.state]} />
          {mayAct && action.cancellable && (
            <Button
              variant="ghost"
              size="sm"
              aria-label={`Cancel: ${titleOf(action)}`}
              className="-my-1 -mr-1.5 ml-auto"
              busy={cancel.isPending}
              onClick={(event) => event.detail < 2 && cancel.mutate()}
            >
              Cancel
            </Button>
          )}
        </div>
        <p className="text-muted">
          <WithCode text={action.detail} /> {children}
        </p>
        {cancel.error && (
          <p role="alert" className="text-red text-xs">
            {cancel.error.message}
          </p>
        )}
      </div>
      <ActionSteps action={action} />
    </div>
  );
}

/** Why it will not be taken up at once, and the remedy, unless its own sentence says so. */
function obstacleTo({ kind, detail }: ActionView, seat: SeatView): string | null {
  const wakeable = ["armed", "pending"].includes(seat.wake.state);
  const why = kind === "delegate" ? !wakeable && seat.wake : limitOf(seat, kind);
  return why && !detail.includes(why.reason) ? `${why.reason} ${why.fix ?? ""}` : null;
}

/** An action that was just requested, followed as the agent takes it up. */
export function LiveActionStatus({
  requested,
  receiver,
  children,
}: {
  requested: ActionView;
  receiver?: SeatView;
  /** Follows the sentence that says how far it got. */
  children?(action: ActionView): ReactNode;
}): ReactNode {
  const { data: action = requested } = useApi<ActionView>(
    `/actions/${requested.id}`,
    { topics: PROGRESS_TOPICS },
    { initialData: requested, refetchInterval: CLOCK_REFRESH_MS },
  );
  const obstacle = receiver && action.state === "queued" && obstacleTo(action, receiver);
  return (
    <div role="status" className="rounded-lg border bg-canvas p-3">
      <ActionStatus action={action}>
        {obstacle && <WithCode text={obstacle} />}
        {children?.(action)}
      </ActionStatus>
    </div>
  );
}
