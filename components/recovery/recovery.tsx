"use client";

import { type ReactNode, useState } from "react";
import { CodeBlock } from "@/components/ui/code";
import { Segmented } from "@/components/ui/segmented";
import { Steps } from "@/components/ui/steps";
import type { RecoveryView } from "@/lib/recovery/views";
import { Checks } from "./checks";

const OWN_FORMS = { checks: "Checks", ledger: "Ledger text" };
const FORMS = { ...OWN_FORMS, brief: "Brief" };

function Progress({ recovery }: { recovery: RecoveryView }): ReactNode {
  const { state, occasion, at, deliveredAt, confirmedAt, acknowledgedAt } = recovery;
  if (state === "self-reported") {
    return (
      <p className="text-muted text-xs">The agent wrote this ledger itself. Watchbill checked none of it.</p>
    );
  }
  // Only what a hook injects is looked for in the transcript.
  const confirmed: Record<string, string | null> = occasion ? { "Confirmed by transcript": confirmedAt } : {};
  return (
    <Steps
      label="Progress"
      steps={{ Prepared: at, Delivered: deliveredAt, ...confirmed, Acknowledged: acknowledgedAt }}
    />
  );
}

export function Recovery({ recovery }: { recovery: RecoveryView }): ReactNode {
  const [form, setForm] = useState("checks");
  return (
    <div className="grid gap-2">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <Progress recovery={recovery} />
        {recovery.ledger !== null && (
          <Segmented<string>
            label="Show as"
            value={form}
            options={recovery.brief === null ? OWN_FORMS : FORMS}
            onChange={setForm}
          />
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
        <CodeBlock text={(form === "brief" ? recovery.brief : recovery.ledger) ?? ""} copy={`the ${form}`} />
      )}
    </div>
  );
}
