"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { api, withQuery } from "@/components/data/api";
import { useApi, useWrite } from "@/components/data/use-api";
import { useRoster } from "@/components/team/use-roster";
import { Button } from "@/components/ui/button";
import { WithCode } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { ActionView } from "@/lib/actions/views";
import type { CheckpointDraft } from "@/lib/checkpoints/views";
import type { Delegation } from "@/lib/delegation/fields";
import type { DelegationOptions } from "@/lib/delegation/views";
import type { SeatView } from "@/lib/seats/views";
import { LiveActionStatus } from "./action-status";
import { abilityOf, receiversOf, useChoice } from "./delegate-choice";
import { DelegateForm } from "./delegate-form";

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
  const options = useApi<DelegationOptions>(withQuery(`/seats/${seat.id}/delegation`, { sessionId }), {
    topics: ["settings", "action", "seat"],
  });
  const seats = roster.data?.filter(({ id }) => id !== seat.id).sort((a, b) => a.name.localeCompare(b.name));
  const receivers = seats && options.data && receiversOf(seat, seats, options.data);
  const [choice, choose] = useChoice(seat, receivers);
  const editing = Boolean(!send.data && draft.data && receivers);
  const impossible = receivers && abilityOf(receivers, choice)?.works === "never";

  const footer = (
    <>
      {send.error && (
        <Notice kind="error" className="w-full">
          <WithCode text={send.error.message} />
        </Notice>
      )}
      <Button onClick={onClose}>{editing ? "Cancel" : "Close"}</Button>
      {editing && (
        <Button type="submit" form={formId} variant="primary" busy={send.isPending} disabled={impossible}>
          {choice.mode === "fresh" ? "Start agent" : "Send checkpoint"}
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
          ? "The checkpoint is saved. You can follow it here, or on the seat's Actions tab."
          : "Filled in from the record. The receiver starts from this alone, so check it."
      }
      onClose={onClose}
      footer={footer}
    >
      {send.data ? (
        <LiveActionStatus
          requested={send.data}
          receiver={
            send.data.mode === "fresh" ? undefined : roster.data?.find(({ name }) => name === send.data.to)
          }
        />
      ) : (
        <Loaded query={{ ...(roster.error ? roster : options), data: receivers }}>
          {(found) => (
            <Loaded query={draft}>
              {(data) => (
                <DelegateForm
                  id={formId}
                  draft={data}
                  receivers={found}
                  choice={choice}
                  onChoose={(change) => {
                    send.reset();
                    choose(change);
                  }}
                  onSend={send.mutate}
                />
              )}
            </Loaded>
          )}
        </Loaded>
      )}
    </Dialog>
  );
}
