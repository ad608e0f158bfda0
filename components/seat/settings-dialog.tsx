"use client";

import { type FormEvent, type ReactNode, useId } from "react";
import { api } from "@/components/data/api";
import { useApi, useWrite } from "@/components/data/use-api";
import { readThresholds, ThresholdFields } from "@/components/health/threshold-fields";
import { PolicyFields, readPolicies } from "@/components/policies/policy-fields";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Refilled } from "@/components/ui/refilled";
import { Loaded } from "@/components/ui/states";
import { Switch } from "@/components/ui/switch";
import type { Policies } from "@/lib/policies/views";
import type { SeatDetail, TeamThresholds } from "@/lib/seats/views";

export function SeatSettingsDialog({ seat, onClose }: { seat: SeatDetail; onClose(): void }): ReactNode {
  const formId = useId();
  const team = useApi<TeamThresholds>("/thresholds", { topics: ["settings"] });
  const policies = useApi<Policies>(`/seats/${seat.id}/policies`, { topics: ["settings"] });
  const save = useWrite(async ({ changes, chosen }: { changes: object; chosen: object }) => {
    await api("PATCH", `/seats/${seat.id}`, changes);
    await api("PATCH", `/seats/${seat.id}/policies`, chosen);
  });

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const changes = {
      newName: form.get("name") === seat.name ? undefined : form.get("name"),
      limitOverride: form.get("limit") ? Number(form.get("limit")) : null,
      thresholds: readThresholds(form),
      conversations: form.has("conversations"),
    };
    save.mutate({ changes, chosen: readPolicies(form) }, { onSuccess: onClose });
  }

  const footer = (
    <>
      {save.error && (
        <Notice kind="error" className="w-full">
          {save.error.message}
        </Notice>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" form={formId} variant="primary" busy={save.isPending}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog
      wide
      keepOnOutsideClick
      title={`Settings of ${seat.name}`}
      description="An empty threshold follows the team's."
      onClose={onClose}
      footer={footer}
    >
      <Loaded query={team}>
        {({ thresholds }) => (
          <form id={formId} onSubmit={submit} className="grid gap-4 sm:grid-cols-2">
            <Field label="Name" hint="Its former names keep working.">
              <Input name="name" required maxLength={64} defaultValue={seat.name} />
            </Field>
            <Field label="Context limit (tokens)" hint="Where it compacts. Worked out when empty.">
              <Input name="limit" type="number" min={1000} defaultValue={seat.limitOverride ?? ""} />
            </Field>
            <ThresholdFields own={seat.thresholdOverrides} inherited={thresholds} />
            <div className="col-span-full border-t pt-4">
              <Loaded query={policies}>
                {(own) => (
                  <Refilled saved={own}>
                    <PolicyFields policies={own} />
                  </Refilled>
                )}
              </Loaded>
            </div>
            <div className="col-span-full flex items-start justify-between gap-4 border-t pt-4">
              <div>
                <label htmlFor={`${formId}-conversations`} className="font-medium">
                  Keep a conversations folder
                </label>
                <p className="text-muted text-xs">
                  Before each compaction, all that was said goes to a text file in{" "}
                  <Code>WATCHBILL_HOME/seats/{seat.name}/conversations</Code>
                </p>
              </div>
              <Switch
                id={`${formId}-conversations`}
                name="conversations"
                defaultChecked={seat.conversations}
              />
            </div>
          </form>
        )}
      </Loaded>
    </Dialog>
  );
}
