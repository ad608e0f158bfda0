"use client";

import { CircleCheck, CircleX, Clock, RotateCw, Send } from "lucide-react";
import type { ReactNode } from "react";
import { usePagedApi } from "@/components/data/use-api";
import { NEED_LOOKS } from "@/components/needs/looks";
import { type StateLook, StateText } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Rows } from "@/components/ui/rows";
import { EmptyState } from "@/components/ui/states";
import { Ago, Until } from "@/components/ui/time";
import type { DeliveryView } from "@/lib/alerts/views";
import { plural } from "@/lib/core/text";

const LOOKS: Record<DeliveryView["state"], StateLook> = {
  queued: { label: "Queued", tone: "neutral", icon: Clock },
  sending: { label: "Sending", tone: "accent", icon: Send },
  sent: { label: "Sent", tone: "green", icon: CircleCheck },
  failed: { label: "Failed", tone: "red", icon: CircleX },
};
const RETRYING: StateLook = { label: "Retrying", tone: "yellow", icon: RotateCw };

function Delivery({ alerts, state, attempts, fault, createdAt, nextAttemptAt }: DeliveryView): ReactNode {
  const about = alerts
    .map(({ name, kind }) => `${name} (${NEED_LOOKS[kind].label.toLowerCase()})`)
    .join(", ");
  return (
    <div className="grid grid-cols-[5.5rem_minmax(0,1fr)_auto] items-start gap-x-3">
      <StateText look={state === "queued" && fault ? RETRYING : LOOKS[state]} />
      <div>
        <p title={about} className="line-clamp-2 wrap-anywhere">
          {about || "Test message"}
        </p>
        {(fault || attempts > 1) && (
          <p className="text-muted text-xs">
            {fault} {attempts > 0 && `${plural(attempts, "attempt")}.`}{" "}
            {nextAttemptAt && (
              <>
                Next <Until at={nextAttemptAt} />.
              </>
            )}
          </p>
        )}
      </div>
      <span className="text-muted text-xs leading-5">
        <Ago at={createdAt} />
      </span>
    </div>
  );
}

export function DeliveriesCard(): ReactNode {
  const list = usePagedApi<DeliveryView>("/alerts/deliveries", "deliveries", { topics: ["alerts"] });
  const empty = (
    <EmptyState icon={Send} title="Nothing sent yet">
      Each message to the webhook is listed here, with how it went.
    </EmptyState>
  );
  return (
    <Card flush title="Recent deliveries">
      <Rows list={list} empty={empty} className="px-4 py-2.5">
        {(delivery) => <Delivery {...delivery} />}
      </Rows>
    </Card>
  );
}
