"use client";

import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { useApi, useWrite } from "@/components/data/use-api";
import { StateBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { ActionView } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";
import { ACTION_LOOKS } from "./looks";

export function ActionStatus({ action, children }: { action: ActionView; children?: ReactNode }): ReactNode {
  const { mayAct } = useMe();
  const cancel = useWrite(() => api("POST", `/actions/${action.id}/cancel`, {}));
  return (
    <div className="flex items-start justify-between gap-x-3 gap-y-1.5 max-sm:flex-wrap">
      <StateBadge look={ACTION_LOOKS[action.state]} />
      <div className="min-w-0 flex-1 wrap-anywhere max-sm:order-last max-sm:basis-full">
        <p>{action.detail}</p>
        {children}
        {cancel.error && (
          <p role="alert" className="text-red text-xs">
            {cancel.error.message}
          </p>
        )}
      </div>
      {mayAct && action.finishedAt === null && (
        <Button
          variant="ghost"
          size="sm"
          className="-my-1"
          busy={cancel.isPending}
          onClick={() => cancel.mutate()}
        >
          Withdraw
        </Button>
      )}
    </div>
  );
}

/** An action that was just requested, followed as the agent takes it up. */
export function LiveActionStatus({
  requested,
  receiver,
}: {
  requested: ActionView;
  receiver?: SeatView;
}): ReactNode {
  const { data: action = requested } = useApi<ActionView>(
    `/actions/${requested.id}`,
    { topics: ["action"] },
    { initialData: requested },
  );
  return (
    <div role="status" className="rounded-lg border bg-canvas p-3">
      <ActionStatus action={action}>
        {action.state === "queued" && receiver && (
          <p className="mt-0.5 text-muted text-xs">{receiver.wake.reason}</p>
        )}
      </ActionStatus>
    </div>
  );
}
