"use client";

import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { useWrite } from "@/components/data/use-api";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import type { AlertKind, AlertSettings } from "@/lib/alerts/views";

const KINDS: Record<AlertKind, { label: string; hint: string }> = {
  red: { label: "A seat turns red", hint: "It should save a checkpoint and stop." },
  orange: {
    label: "A seat turns orange",
    hint: "Not when it is only about to compact, with its recovery armed.",
  },
  waiting: { label: "An agent waits on a person", hint: "For an answer, or for permission." },
  degraded: { label: "A recovery is degraded", hint: "One of its checks could not be settled." },
  wake: { label: "A seat's wakes fail", hint: "Three in a row." },
};

export function KindsCard({ kinds }: Pick<AlertSettings, "kinds">): ReactNode {
  const { isAdmin } = useMe();
  const change = useWrite((changed: Partial<typeof kinds>) => api("PATCH", "/alerts", { kinds: changed }));
  const shown = change.isPending ? { ...kinds, ...change.variables } : kinds;
  return (
    <Card
      title="Alert when"
      description={`For the whole team, in browsers and through the webhook.${isAdmin ? "" : " An admin chooses."}`}
    >
      <div className="grid gap-x-8 gap-y-3 lg:grid-cols-2">
        {(Object.keys(KINDS) as AlertKind[]).map((kind) => (
          <div key={kind} className="flex items-center gap-3">
            <Switch
              id={`alert-${kind}`}
              checked={shown[kind]}
              disabled={!isAdmin}
              onCheckedChange={(on) => change.mutate({ [kind]: on })}
            />
            <div className="min-w-0">
              <label htmlFor={`alert-${kind}`} className="font-medium">
                {KINDS[kind].label}
              </label>
              <p className="text-muted text-xs">{KINDS[kind].hint}</p>
            </div>
          </div>
        ))}
      </div>
      {change.error && (
        <Notice kind="error" className="mt-3">
          {change.error.message}
        </Notice>
      )}
    </Card>
  );
}
