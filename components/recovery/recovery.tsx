"use client";

import { type ReactNode, useState } from "react";
import { CodeBlock } from "@/components/ui/code";
import { Segmented } from "@/components/ui/segmented";
import { Steps } from "@/components/ui/steps";
import type { RecoveryView } from "@/lib/recovery/views";
import { Checks } from "./checks";

const FORMS = { checks: "Checks", ledger: "Ledger text", brief: "Brief" };

export function Recovery({ recovery }: { recovery: RecoveryView }): ReactNode {
  const [form, setForm] = useState<keyof typeof FORMS>("checks");
  const { at, deliveredAt, acknowledgedAt } = recovery;
  return (
    <div className="grid gap-2">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <Steps
          label="Progress"
          steps={{ Prepared: at, Delivered: deliveredAt, Acknowledged: acknowledgedAt }}
        />
        {recovery.ledger !== null && (
          <Segmented label="Show as" value={form} options={FORMS} onChange={setForm} />
        )}
      </div>
      {recovery.agentVerdict || recovery.agentNote ? (
        <p className="text-muted wrap-anywhere">
          The agent's own verdict:{" "}
          <span className="text-ink">
            {[recovery.agentVerdict, recovery.agentNote].filter(Boolean).join(". ")}
          </span>
        </p>
      ) : null}
      {form === "checks" ? (
        <Checks checks={recovery.checks} />
      ) : (
        <CodeBlock text={recovery[form] ?? ""} copy={`the ${form}`} />
      )}
    </div>
  );
}
