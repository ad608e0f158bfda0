"use client";

import { Flag } from "lucide-react";
import type { ReactNode } from "react";
import { usePagedApi } from "@/components/data/use-api";
import { useSeat } from "@/components/seat/seat-context";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Parts } from "@/components/ui/parts";
import { Rows } from "@/components/ui/rows";
import { EmptyState } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { CheckpointView } from "@/lib/checkpoints/views";

function Checkpoint({ checkpoint }: { checkpoint: CheckpointView }): ReactNode {
  const headline = (
    <>
      <span className="min-w-0 flex-1 truncate">
        {checkpoint.origin === "record" ? "Drawn from the record, unasked" : `Saved by ${checkpoint.author}`}
      </span>
      <span className="text-muted text-xs">
        <Ago at={checkpoint.createdAt} />
      </span>
    </>
  );
  return (
    <Disclosure summary={headline} summaryClassName="px-4 py-3 hover:bg-subtle">
      <Parts
        parts={{
          "Completed work": checkpoint.completedWork,
          "Remaining tasks": checkpoint.remainingTasks,
          "Key context": checkpoint.keyContext,
          Files: checkpoint.files,
          Blockers: checkpoint.blockers,
        }}
      />
    </Disclosure>
  );
}

export function CheckpointList(): ReactNode {
  const { id } = useSeat();
  const list = usePagedApi<CheckpointView>(`/seats/${id}/checkpoints`, "checkpoints", {
    topics: ["action"],
    seatId: id,
  });
  const empty = (
    <EmptyState icon={Flag} title="No checkpoint yet">
      One is saved when the agent asks, when its work is delegated, and when its level turns red.
    </EmptyState>
  );
  return (
    <Card flush title="Checkpoints">
      <Rows list={list} empty={empty}>
        {(checkpoint) => <Checkpoint checkpoint={checkpoint} />}
      </Rows>
    </Card>
  );
}
