"use client";

import clsx from "clsx";
import { Flag, ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { usePagedApi } from "@/components/data/use-api";
import { useSeat } from "@/components/seat/seat-context";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Parts } from "@/components/ui/parts";
import { Rows } from "@/components/ui/rows";
import { EmptyState } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import { reveal, useLinked } from "@/components/ui/use-linked";
import type { CheckpointView } from "@/lib/checkpoints/views";

function Checkpoint({ checkpoint, linked }: { checkpoint: CheckpointView; linked: boolean }): ReactNode {
  const headline = (
    <>
      <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2">
        {checkpoint.origin === "record" ? (
          <>
            <Badge tone="yellow" icon={ScrollText}>
              Drawn from the record
            </Badge>
            <span className="text-muted text-xs">Not written by the agent</span>
          </>
        ) : (
          <span className="truncate">Saved by {checkpoint.author}</span>
        )}
      </span>
      <span className="text-muted text-xs">
        <Ago at={checkpoint.createdAt} />
      </span>
    </>
  );
  return (
    <div ref={linked ? reveal : undefined}>
      <Disclosure
        key={String(linked)}
        startOpen={linked}
        summary={headline}
        summaryClassName={clsx("px-4 py-3", linked ? "bg-accent-soft" : "hover:bg-subtle")}
      >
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
    </div>
  );
}

export function CheckpointList(): ReactNode {
  const { id } = useSeat();
  const list = usePagedApi<CheckpointView>(`/seats/${id}/checkpoints`, "checkpoints", {
    topics: ["action"],
    seatId: id,
  });
  const linked = useLinked("checkpoint", list);
  const empty = (
    <EmptyState icon={Flag} title="No checkpoint yet">
      One is saved when you or the agent ask, when its work is delegated, and when its level turns red.
    </EmptyState>
  );
  return (
    <Card flush title="Checkpoints">
      <Rows list={list} empty={empty}>
        {(checkpoint) => <Checkpoint checkpoint={checkpoint} linked={checkpoint.id === linked} />}
      </Rows>
    </Card>
  );
}
