"use client";

import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { usePagedApi } from "@/components/data/use-api";
import { useSeat } from "@/components/seat/seat-context";
import { Card } from "@/components/ui/card";
import { Rows } from "@/components/ui/rows";
import { EmptyState } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { ActionView } from "@/lib/actions/views";
import { ActionStatus } from "./action-status";

export function ActionList(): ReactNode {
  const { id } = useSeat();
  const list = usePagedApi<ActionView>(`/seats/${id}/actions`, "actions", { topics: ["action"], seatId: id });
  const empty = (
    <EmptyState icon={ListChecks} title="Nothing has been asked of this seat">
      Recoveries and delegations are listed here, with how far each got.
    </EmptyState>
  );
  return (
    <Card flush title="Actions">
      <Rows list={list} empty={empty} className="px-4 py-3">
        {(action) => (
          <ActionStatus action={action}>
            <p className="text-muted text-xs">
              {action.kind === "recover" ? "Recover" : `Delegate from ${action.seat} to ${action.to}`} · asked
              by {action.requestedBy} <Ago at={action.createdAt} />
            </p>
          </ActionStatus>
        )}
      </Rows>
    </Card>
  );
}
