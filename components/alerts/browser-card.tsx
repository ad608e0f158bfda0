"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useNeeds } from "@/components/needs/use-needs";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import { notify } from "./notification";
import { optIn, optOut, useOptIn } from "./opt-in";

const OBSTACLES = {
  blocked: "This browser blocks notifications from Watchbill. Allow them in its settings for this site.",
  unsupported:
    "This browser shows no notifications here. They need HTTPS or localhost, and a desktop browser.",
};
const TEST = { title: "Watchbill", body: "This is a test. Alerts will look like this.", path: "/" };

export function BrowserCard(): ReactNode {
  const { push } = useRouter();
  const known = useNeeds().data?.needs;
  const chosen = useOptIn();
  const [refused, setRefused] = useState(false);
  const state = refused ? "unsupported" : chosen;
  const obstacle = state === "blocked" || state === "unsupported" ? OBSTACLES[state] : null;
  return (
    <Card title="This browser" description="The tab's title always counts who needs you.">
      <div className="grid gap-3">
        <div className="flex flex-wrap items-center gap-3">
          <Switch
            id="browser-notifications"
            checked={state === "on"}
            disabled={obstacle !== null || !known}
            onCheckedChange={(on) => (on ? optIn(known ?? []) : optOut())}
          />
          <div className="min-w-0 flex-1 basis-48">
            <label htmlFor="browser-notifications" className="font-medium">
              Show notifications
            </label>
            <p className="text-muted text-xs">
              One for each alert, however many tabs are open. A click opens the seat.
            </p>
          </div>
          {state === "on" && (
            <Button size="sm" onClick={() => setRefused(!notify(TEST, `test ${Date.now()}`, push))}>
              Show a test
            </Button>
          )}
        </div>
        {obstacle && <Notice kind="warning">{obstacle}</Notice>}
      </div>
    </Card>
  );
}
