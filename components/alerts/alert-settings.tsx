"use client";

import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { useApi } from "@/components/data/use-api";
import { Loaded } from "@/components/ui/states";
import type { AlertSettings as Settings } from "@/lib/alerts/views";
import { BrowserCard } from "./browser-card";
import { DeliveriesCard } from "./deliveries-card";
import { KindsCard } from "./kinds-card";
import { WebhookCard } from "./webhook-card";

export function AlertSettings(): ReactNode {
  const { isAdmin } = useMe();
  const settings = useApi<Settings>("/alerts", { topics: ["alerts"] });
  return (
    <>
      <BrowserCard />
      <Loaded query={settings}>
        {({ kinds, webhook }) => (
          <>
            <KindsCard kinds={kinds} />
            {isAdmin && <WebhookCard webhook={webhook} />}
            {isAdmin && <DeliveriesCard />}
          </>
        )}
      </Loaded>
    </>
  );
}
