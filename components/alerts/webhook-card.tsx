"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { InlineForm } from "@/components/privacy/inline-form";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Ago } from "@/components/ui/time";
import type { AlertSettings, DeliveryView } from "@/lib/alerts/views";

const setUrl = (webhookUrl: string | null): Promise<unknown> => api("PATCH", "/alerts", { webhookUrl });

export function WebhookCard({ webhook }: Pick<AlertSettings, "webhook">): ReactNode {
  const [url, type] = useState("");
  const [removing, setRemoving] = useState(false);
  const save = useWrite(setUrl);
  const test = useWrite(() => api<DeliveryView>("POST", "/alerts/test", {}));
  const fault = test.error?.message ?? test.data?.fault;
  const actions = webhook && (
    <>
      <Button busy={test.isPending} onClick={() => test.mutate()}>
        Send a test
      </Button>
      <Button variant="ghost" onClick={() => setRemoving(true)}>
        Remove
      </Button>
    </>
  );
  const description = webhook ? (
    <span className="wrap-anywhere">
      Set by {webhook.setBy} <Ago at={webhook.setAt} />.
    </span>
  ) : (
    "Sends each alert to a channel, whether or not a tab is open."
  );

  function submit(): void {
    test.reset();
    save.mutate(url.trim(), { onSuccess: () => type("") });
  }

  return (
    <Card title="Webhook" description={description} actions={actions}>
      <InlineForm
        label={webhook ? "New webhook URL" : "Webhook URL"}
        hint="An incoming webhook of Slack or Mattermost, or one of Discord with /slack at its end. It is never shown again."
        error={save.error?.message}
        action={webhook ? "Replace" : "Save"}
        disabled={!url.trim()}
        busy={save.isPending}
        onSubmit={submit}
      >
        <Input
          type="url"
          autoComplete="off"
          placeholder="https://hooks.slack.com/services/…"
          value={url}
          onChange={({ target }) => type(target.value)}
        />
      </InlineForm>
      {webhook && (fault || test.data) && (
        <Notice kind={fault ? "error" : "success"} className="mt-3">
          {fault ?? "The webhook took the test message."}
        </Notice>
      )}
      {removing && (
        <ConfirmDialog
          title="Remove the webhook?"
          description="Its address is forgotten, and alerts that are waiting for it are dropped."
          action="Remove webhook"
          send={() => setUrl(null)}
          onClose={() => setRemoving(false)}
        />
      )}
    </Card>
  );
}
