"use client";

import { useQuery } from "@tanstack/react-query";
import { Users } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { api, withQuery } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { useRoster } from "@/components/team/use-roster";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { ActionView } from "@/lib/actions/views";
import type { CheckpointDraft } from "@/lib/checkpoints/views";
import type { SeatView } from "@/lib/seats/views";
import { LiveActionStatus } from "./action-status";
import { DelegateForm, type Delegation } from "./delegate-form";

export function DelegateDialog({ seat, onClose }: { seat: SeatView; onClose(): void }): ReactNode {
  const formId = useId();
  // The roster may come to show another session while the form is open.
  const [sessionId] = useState(seat.sessionId ?? undefined);
  const roster = useRoster();
  const draftPath = withQuery(`/seats/${seat.id}/checkpoint-draft`, { sessionId });
  // Read once for each opening, since a newer draft would replace what is being typed.
  const draft = useQuery({
    queryKey: [draftPath],
    queryFn: () => api<CheckpointDraft>("GET", draftPath),
    staleTime: "static",
    gcTime: 0,
  });
  const send = useWrite((delegation: Delegation) =>
    api<ActionView>("POST", `/seats/${seat.id}/actions`, { kind: "delegate", sessionId, ...delegation }),
  );
  const receivers = roster.data
    ?.filter(({ id }) => id !== seat.id)
    .sort((a, b) => a.name.localeCompare(b.name));
  const editing = !send.data && draft.data && Boolean(receivers?.length);

  const footer = (
    <>
      {send.error && (
        <Notice kind="error" className="w-full">
          {send.error.message}
        </Notice>
      )}
      <Button onClick={onClose}>{editing ? "Cancel" : "Close"}</Button>
      {editing && (
        <Button type="submit" form={formId} variant="primary" busy={send.isPending}>
          Send checkpoint
        </Button>
      )}
    </>
  );

  return (
    <Dialog
      wide
      keepOnOutsideClick={editing}
      title={`Delegate a checkpoint from ${seat.name}`}
      description={
        send.data
          ? `Sent to ${send.data.to} as a task.`
          : "Filled in from the record. The receiver starts from this alone, so check it."
      }
      onClose={onClose}
      footer={footer}
    >
      {send.data ? (
        <LiveActionStatus
          requested={send.data}
          receiver={receivers?.find(({ name }) => name === send.data.to)}
        />
      ) : (
        <Loaded query={{ ...roster, data: receivers }}>
          {(seats) =>
            seats.length === 0 ? (
              <EmptyState icon={Users} title="There is no other seat">
                A checkpoint goes to another agent. Start one in another checkout, or add a seat with{" "}
                <Code>watchbill seat add</Code>.
              </EmptyState>
            ) : (
              <Loaded query={draft}>
                {(data) => <DelegateForm id={formId} draft={data} receivers={seats} onSend={send.mutate} />}
              </Loaded>
            )
          }
        </Loaded>
      )}
    </Dialog>
  );
}
