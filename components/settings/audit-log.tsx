"use client";

import clsx from "clsx";
import { Ban, ShieldCheck } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { setInAddress } from "@/components/data/address";
import { withQuery } from "@/components/data/api";
import { usePagedApi } from "@/components/data/use-api";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { capitalise } from "@/components/ui/format";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, Loaded, LoadMore } from "@/components/ui/states";
import { Steady } from "@/components/ui/steady";
import { Ago } from "@/components/ui/time";
import type { AuditEntryView } from "@/lib/audit/views";
import { plural } from "@/lib/core/text";

const FILTERS = { all: "All", denied: "Denied" };
const COLUMNS =
  "grid grid-cols-[minmax(0,1fr)_auto] items-baseline gap-x-4 gap-y-0.5 px-4 lg:grid-cols-[4.5rem_11rem_9.5rem_minmax(0,1fr)]";

function Entry({
  entry: { at, actor, action, target, outcome, detail, times, lastAt },
}: {
  entry: AuditEntryView;
}): ReactNode {
  return (
    <li className={clsx(COLUMNS, "py-2 wrap-anywhere")}>
      <p className="text-muted max-lg:col-start-2 max-lg:row-start-1">
        <Ago at={at} />
      </p>
      <p className="flex flex-wrap items-baseline gap-x-2 font-medium">
        {actor.name}
        {["script", "seat", "machine"].includes(actor.kind) && <Badge>{capitalise(actor.kind)}</Badge>}
      </p>
      <p className="font-mono text-xs max-lg:col-span-2">{action}</p>
      <p className="space-x-2 max-lg:col-span-2">
        {outcome === "denied" && (
          <span className="inline-flex align-top">
            <Badge tone="red" icon={Ban}>
              Denied
            </Badge>
          </span>
        )}
        {target && <span>{target}</span>}
        {detail && <span className="text-muted">{detail}</span>}
        {times > 1 && (
          <span className="whitespace-nowrap">
            {plural(times, "time")}, last <Ago at={lastAt} />
          </span>
        )}
      </p>
    </li>
  );
}

function Entries({ entries }: { entries: AuditEntryView[] }): ReactNode {
  if (entries.length === 0) return <EmptyState icon={ShieldCheck} title="Nothing has been denied" />;
  return (
    <>
      <div
        aria-hidden
        className={clsx(COLUMNS, "border-b py-1.5 font-medium text-muted text-xs max-lg:hidden")}
      >
        <span>When</span>
        <span>Who</span>
        <span>Action</span>
        <span>Details</span>
      </div>
      <Steady items={entries}>
        {(rows) => (
          <ol className="divide-y">
            {rows.map((entry) => (
              <Entry key={entry.id} entry={entry} />
            ))}
          </ol>
        )}
      </Steady>
    </>
  );
}

export function AuditLog(): ReactNode {
  const filter = useSearchParams().get("show") === "denied" ? "denied" : "all";
  const path = withQuery("/audit", { outcome: filter === "denied" ? filter : null });
  const list = usePagedApi<AuditEntryView>(path, "entries", { topics: ["settings", "action"] });
  return (
    <Card
      flush
      title="Audit log"
      description="Actions, sign-ins, denials and changes to settings, newest first."
      actions={
        <Segmented<keyof typeof FILTERS>
          label="Show"
          value={filter}
          options={FILTERS}
          onChange={(show) => setInAddress({ show: show === "all" ? "" : show })}
        />
      }
    >
      <Loaded query={list}>{(entries) => <Entries key={filter} entries={entries} />}</Loaded>
      <LoadMore list={list} />
    </Card>
  );
}
