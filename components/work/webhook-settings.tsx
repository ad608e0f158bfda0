"use client";

import { CircleCheck, CircleDashed, CircleOff, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useApi, useWrite } from "@/components/data/use-api";
import { SecretDialog } from "@/components/settings/secret-dialog";
import { StateBadge, type StateLook } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Code, CodeBlock } from "@/components/ui/code";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { Webhook } from "@/lib/github/webhook/views";

const EVENTS =
  "Issues, Issue dependencies, Sub issues, Milestones, Pull requests, Pull request reviews, Check runs and Statuses";

function lookOf({ createdAt, unreadable, lastDelivery, lastRefusal }: Webhook): StateLook {
  if (!createdAt) return { label: "Off", tone: "neutral", icon: CircleOff };
  if (unreadable || lastRefusal) return { label: "Refusing", tone: "yellow", icon: TriangleAlert };
  return lastDelivery
    ? { label: "Receiving", tone: "green", icon: CircleCheck }
    : { label: "Nothing received yet", tone: "neutral", icon: CircleDashed };
}

function Instructions({ webhook: { url, lastDelivery } }: { webhook: Webhook }): ReactNode {
  return (
    <dl className="grid items-baseline gap-x-6 sm:grid-cols-[auto_minmax(0,1fr)] sm:gap-y-3 [&>dd]:min-w-0 max-sm:[&>dd]:mb-3 [&>dt]:text-muted">
      <dt>Payload URL</dt>
      <dd>
        <CodeBlock
          text={url ?? `${location.origin}/api/v1/github/webhook/events`}
          copy="payload URL"
          className="break-all"
        />
        {!url && (
          <p className="mt-1.5 text-muted text-xs">
            GitHub must be able to reach it. Behind a proxy or tunnel, set <Code>WATCHBILL_PUBLIC_URL</Code>.
          </p>
        )}
      </dd>
      <dt>Events</dt>
      <dd>{EVENTS}, in either content type.</dd>
      <dt>Last delivery</dt>
      <dd className="wrap-anywhere">
        {lastDelivery ? (
          <>
            <Code>{lastDelivery.event}</Code> {lastDelivery.repo && `from ${lastDelivery.repo}, `}
            <Ago at={lastDelivery.at} />
          </>
        ) : (
          "None yet. GitHub sends a ping when the webhook is added."
        )}
      </dd>
    </dl>
  );
}

function Setting({ webhook }: { webhook: Webhook }): ReactNode {
  const { createdAt, unreadable, lastRefusal } = webhook;
  const [asking, setAsking] = useState<"replace" | "remove" | null>(null);
  const create = useWrite(() => api<{ secret: string }>("POST", "/github/webhook"));
  const close = (): void => setAsking(null);
  return (
    <div className="grid gap-4">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        {createdAt ? (
          <>
            <p>
              The secret was made <Ago at={createdAt} />.
            </p>
            <div className="flex gap-2">
              <Button onClick={() => setAsking("replace")}>Replace the secret</Button>
              <Button variant="danger" onClick={() => setAsking("remove")}>
                Turn off
              </Button>
            </div>
          </>
        ) : (
          <>
            <p>Make a secret, then add a webhook with it to a repository or an organisation.</p>
            <Button busy={create.isPending} onClick={() => create.mutate()}>
              Make a secret
            </Button>
          </>
        )}
      </div>
      {create.error && !asking && <Notice kind="error">{create.error.message}</Notice>}
      {unreadable && (
        <Notice kind="warning">
          The secret was saved under another WATCHBILL_HOME and cannot be read. Replace it.
        </Notice>
      )}
      {lastRefusal && (
        <Notice kind="warning">
          A delivery was refused <Ago at={lastRefusal.at} />. {lastRefusal.reason}
        </Notice>
      )}
      {createdAt && <Instructions webhook={webhook} />}
      {asking === "replace" && (
        <ConfirmDialog
          title="Replace the secret?"
          description="Deliveries are refused until each webhook on GitHub has the new one."
          action="Replace"
          send={() => create.mutateAsync()}
          onClose={close}
        />
      )}
      {asking === "remove" && (
        <ConfirmDialog
          title="Turn webhooks off?"
          description="The secret is forgotten and every delivery is refused. Polling goes on."
          action="Turn off"
          send={() => api("DELETE", "/github/webhook")}
          onClose={close}
        />
      )}
      {create.data && !asking && (
        <SecretDialog
          title="Webhook secret"
          description="Enter it as Secret when you add the webhook on GitHub."
          noun="secret"
          secret={create.data.secret}
          onClose={create.reset}
        />
      )}
    </div>
  );
}

export function WebhookSettings(): ReactNode {
  const webhook = useApi<Webhook>("/github/webhook", { topics: ["settings"] });
  return (
    <Card
      title="Webhooks"
      description="With a token, they bring changes to the Work page at once."
      actions={webhook.data && <StateBadge look={lookOf(webhook.data)} />}
    >
      <Loaded query={webhook}>{(data) => <Setting webhook={data} />}</Loaded>
    </Card>
  );
}
