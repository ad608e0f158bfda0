"use client";

import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { wroteLately } from "@/components/data/own-writes";
import { usePagedApi } from "@/components/data/use-api";
import { useSeat } from "@/components/seat/seat-context";
import { Card } from "@/components/ui/card";
import { Rows } from "@/components/ui/rows";
import { EmptyState, LoadMore } from "@/components/ui/states";
import { Steady } from "@/components/ui/steady";
import { reveal, useLinked } from "@/components/ui/use-linked";
import type { ActionView } from "@/lib/actions/views";
import { ActionLink } from "./action-link";
import { ActionStatus, PROGRESS_TOPICS } from "./action-status";

function Entry({ action }: { action: ActionView }): ReactNode {
  const { name, liveSessions } = useSeat();
  return (
    <ActionStatus action={action}>
      {action.seat !== name && `From ${action.seat}. `}
      {liveSessions > 1 && action.sessionId && `Session ${action.sessionId.slice(-8)}. `}
      <ActionLink action={action} />
    </ActionStatus>
  );
}

export function ActionList(): ReactNode {
  const { id, openActions } = useSeat();
  const list = usePagedApi<ActionView>(`/seats/${id}/actions`, "actions", {
    topics: PROGRESS_TOPICS,
    seatId: id,
  });
  const linked = useLinked("action", list);
  const marking = ({ id: own }: ActionView): { ref?: typeof reveal; "aria-current"?: true } =>
    own === linked ? { ref: reveal, "aria-current": true } : {};
  const loaded = list.data ?? [];
  // One that has waited long may be on a page that is not loaded yet.
  const older = openActions.filter((open) => !loaded.some((action) => action.id === open.id));
  const queue = [...older, ...loaded.toReversed()]
    .filter(({ finishedAt }) => !finishedAt)
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  const history = list.data?.filter(({ finishedAt }) => finishedAt);
  const noHistory = (
    <>
      <EmptyState
        icon={ListChecks}
        title={queue.length > 0 ? "Nothing has finished yet" : "Nothing has been asked of this seat"}
      >
        Each action is listed here, with who asked and how far it got.
      </EmptyState>
      <LoadMore list={list} />
    </>
  );
  return (
    <div className="grid grid-cols-1 gap-3">
      {queue.length > 0 && (
        <Card flush title="Queue" actions={<span className="text-muted text-xs">In the order asked</span>}>
          <Steady items={queue} among={list.data} expected={wroteLately}>
            {(rows) => (
              <ol className="divide-y">
                {rows.map((action, index) => (
                  <li
                    key={action.id}
                    {...marking(action)}
                    className="flex gap-3 px-4 py-3 aria-[current]:bg-accent-soft"
                  >
                    <span
                      aria-hidden
                      className="grid size-5 shrink-0 place-items-center rounded-full border text-muted text-xs tabular-nums"
                    >
                      {index + 1}
                    </span>
                    <Entry action={action} />
                  </li>
                ))}
              </ol>
            )}
          </Steady>
        </Card>
      )}
      <Card flush title="History">
        <Rows list={{ ...list, data: history }} empty={noHistory}>
          {(action) => (
            <div {...marking(action)} className="px-4 py-3 aria-[current]:bg-accent-soft">
              <Entry action={action} />
            </div>
          )}
        </Rows>
      </Card>
    </div>
  );
}
