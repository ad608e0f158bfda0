"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { SecretDialog } from "@/components/settings/secret-dialog";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field, Input } from "@/components/ui/field";
import type { SeatWakeView } from "@/lib/wake/views";
import { useSeatWakeChange } from "./use-wake";

export function Webhook({ seatId, wake: { webhook } }: { seatId: string; wake: SeatWakeView }): ReactNode {
  const { isAdmin } = useMe();
  const save = useSeatWakeChange(seatId);
  const [removing, setRemoving] = useState(false);
  const secret = save.data?.webhook?.secret;

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    save.mutate({ webhookUrl: String(new FormData(event.currentTarget).get("url")).trim() });
  }

  if (!isAdmin) {
    return (
      <div>
        <p className="font-medium">Webhook</p>
        <p className="text-muted text-xs">{webhook ? "One is set." : "None is set."} An admin manages it.</p>
      </div>
    );
  }
  return (
    <div>
      <form onSubmit={submit}>
        <Field
          label={webhook ? "New webhook URL" : "Webhook URL"}
          hint={
            webhook
              ? `Each wake by this route is a signed POST to ${webhook.url}. The rest of the address is not shown again. Saving makes a new secret.`
              : "For an agent that no other route reaches. Each wake is a signed POST to this address."
          }
          error={save.error?.message}
        >
          <div className="flex flex-wrap gap-1.5">
            <Input
              key={secret}
              required
              name="url"
              type="url"
              placeholder="https://"
              className="flex-1 basis-56"
            />
            <Button type="submit" busy={save.isPending}>
              Save webhook
            </Button>
            {webhook && (
              <Button variant="ghost" onClick={() => setRemoving(true)}>
                Remove
              </Button>
            )}
          </div>
        </Field>
      </form>
      {secret && (
        <SecretDialog
          title="The webhook's secret"
          description={
            <>
              Its receiver checks each request's signature with this. <Code>docs/wake.md</Code> shows how.
            </>
          }
          noun="secret"
          secret={secret}
          onClose={save.reset}
        />
      )}
      {removing && (
        <ConfirmDialog
          title="Remove the webhook?"
          description="Its secret is forgotten, and the seat is no longer woken by it."
          action="Remove webhook"
          send={() => api("PATCH", `/seats/${seatId}/wake`, { webhookUrl: null })}
          onClose={() => setRemoving(false)}
        />
      )}
    </div>
  );
}
