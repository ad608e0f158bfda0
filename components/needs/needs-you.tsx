"use client";

import { CircleCheck } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { WebhookNotice } from "@/components/alerts/webhook-notice";
import { setInAddress } from "@/components/data/address";
import { Button } from "@/components/ui/button";
import { lazyDialog } from "@/components/ui/lazy";
import { Loaded } from "@/components/ui/states";
import { Steady } from "@/components/ui/steady";
import { Toast } from "@/components/ui/toast";
import { ownerOf } from "@/lib/needs/keys";
import type { NeedList, NeedView } from "@/lib/needs/views";
import { describeOwners, firstFew, type Line, linesOf } from "./lines";
import { NeedRow } from "./need-row";
import { useNeeds } from "./use-needs";

const RemedyDialog = lazyDialog(() => import("./remedy-dialog").then((module) => module.RemedyDialog));

const TOLD_FOR_MS = 8000;
const HEADER = "flex min-h-9 flex-wrap items-center gap-x-2.5 py-1 pr-2 pl-4";

type Draft = Line & { text: string };

function Header({
  needs,
  hidden,
  all,
}: {
  needs: readonly NeedView[];
  hidden: number;
  all: boolean;
}): ReactNode {
  const owners = describeOwners(needs);
  const snoozed = needs.filter(({ snooze }) => snooze).length;
  return (
    <header className={HEADER}>
      {!owners && <CircleCheck aria-hidden className="size-4 text-green" />}
      <h2 className={owners ? "font-semibold text-base" : "font-medium"}>
        {owners ? "Needs you" : "Nobody needs you"}
      </h2>
      <p aria-live="polite" className="mr-auto text-muted">
        {[owners, snoozed > 0 && `${snoozed} snoozed`].filter(Boolean).join(" · ")}
      </p>
      {(hidden > 0 || (all && needs.length > 0)) && (
        <Button
          variant="ghost"
          size="sm"
          aria-expanded={all}
          onClick={() => setInAddress({ needs: all ? "" : "all" })}
        >
          {all ? "Show fewer" : `Show all ${needs.length}`}
        </Button>
      )}
    </header>
  );
}

function Needs({ needs }: { needs: readonly NeedView[] }): ReactNode {
  const all = useSearchParams().get("needs") === "all";
  const [drafts, setDrafts] = useState<readonly Draft[]>([]);
  const [remedying, setRemedying] = useState<NeedView | null>(null);
  const [told, tell] = useState("");
  useEffect(() => {
    if (!told) return;
    const timer = setTimeout(() => tell(""), TOLD_FOR_MS);
    return () => clearTimeout(timer);
  }, [told]);

  const awake = linesOf(needs.filter(({ snooze }) => !snooze));
  const lines = [...awake, ...linesOf(needs.filter(({ snooze }) => snooze))];
  const chosen = all ? lines : firstFew(awake);
  const current = (line: Line): Line | undefined => lines.find(({ id }) => id === line.id);
  // A line with an answer in it stays, whatever has become of its question.
  const kept = drafts.filter((draft) => !chosen.some(({ id }) => id === draft.id));
  const items = [...chosen, ...kept.map((draft) => current(draft) ?? draft)];

  function draw(line: Line, index: number, rows: readonly Line[]): ReactNode {
    const { id, need } = line;
    const above = rows[index - 1];
    const onDraft = (text: string): void =>
      setDrafts((held) => [
        ...held.filter((draft) => draft.id !== id),
        ...(text ? [{ id, need, text }] : []),
      ]);
    return (
      <NeedRow
        key={id}
        need={need}
        follows={above !== undefined && ownerOf(above.need) === ownerOf(need)}
        cleared={!current(line)}
        onRemedy={() => setRemedying(need)}
        answering={{
          draft: drafts.find((draft) => draft.id === id)?.text ?? "",
          onDraft,
          onAnswered({ reach }) {
            onDraft("");
            tell(`Sent to ${need.name}. ${reach}`);
          },
        }}
      />
    );
  }

  return (
    <>
      <Steady items={items} among={lines} view={String(all)}>
        {(rows) => (
          <>
            <Header needs={needs} all={all} hidden={lines.filter((line) => !items.includes(line)).length} />
            {rows.length > 0 && <ul>{rows.map(draw)}</ul>}
          </>
        )}
      </Steady>
      {remedying && <RemedyDialog need={remedying} onClose={() => setRemedying(null)} />}
      {told && <Toast>{told}</Toast>}
    </>
  );
}

/** Who needs a person and why, each with its remedy. */
export function NeedsYou({ first }: { first: NeedList }): ReactNode {
  // The shell has begun this query already, so it takes no initial data.
  const { data = first, error, dataUpdatedAt, refetch } = useNeeds();
  const query = { data, error, dataUpdatedAt: dataUpdatedAt || undefined, refetch };
  return (
    <>
      {data.webhookFault && <WebhookNotice fault={data.webhookFault} />}
      <section aria-label="Needs you" className="mb-3 min-w-0 overflow-clip rounded-lg border bg-surface">
        <Loaded query={query}>{({ needs }) => <Needs needs={needs} />}</Loaded>
      </section>
    </>
  );
}
