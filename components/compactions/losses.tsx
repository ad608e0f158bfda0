"use client";

import clsx from "clsx";
import { CircleHelp, RotateCcw, X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { StateBadge, type StateLook } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { LoadMore } from "@/components/ui/states";
import type { CompactionView, Loss, LostFact } from "@/lib/compactions/views";

const KINDS = [
  { kind: "instructions", title: "Your instructions", none: "None was given.", weighty: "rule" },
  { kind: "files", title: "Files", none: "None was read or edited.", weighty: "edited" },
  { kind: "refs", title: "Issues and pull requests", none: "None was named.", weighty: "from a prompt" },
] as const;

const FIRST_SHOWN = 6;

const RESTORED: StateLook = { label: "Restored", tone: "green", icon: RotateCcw };
const DROPPED: StateLook = { label: "Dropped", tone: "orange", icon: X };
const UNKNOWN: StateLook = { label: "Unknown", tone: "neutral", icon: CircleHelp };

function tally({ total, summarised, retained, restored }: Loss, readable: boolean): string {
  const counts: [number, string][] = [
    [summarised, "in the summary"],
    [retained, "kept by the harness"],
    [restored, "restored by the brief"],
    [total - summarised - retained - restored, readable ? "dropped" : "unknown"],
  ];
  return counts.flatMap(([count, fate]) => (count > 0 ? `${count} ${fate}` : [])).join(" · ");
}

interface ListProps {
  of: (typeof KINDS)[number];
  loss: Loss;
  /** The summary can be read. */
  readable: boolean;
  transcript: string;
}

function Row({ fact, of, readable, transcript }: Omit<ListProps, "loss"> & { fact: LostFact }): ReactNode {
  const notes = [fact.weighty && of.weighty, fact.carried && "survived an earlier compaction"].filter(
    Boolean,
  );
  return (
    <li>
      <Link
        href={`${transcript}?at=${fact.index}`}
        prefetch={false}
        className="flex items-start justify-between gap-3 px-4 py-2 -outline-offset-2 hover:bg-subtle"
      >
        <span className="min-w-0 wrap-anywhere">
          <span className={clsx("mr-2", of.kind !== "instructions" && "font-mono text-xs")}>{fact.text}</span>
          {notes.length > 0 && <span className="inline-block text-muted text-xs">{notes.join(", ")}</span>}
        </span>
        <StateBadge look={fact.restored ? RESTORED : readable ? DROPPED : UNKNOWN} />
      </Link>
    </li>
  );
}

function LossList({ loss, ...rest }: ListProps): ReactNode {
  const [all, setAll] = useState(false);
  const shown = all ? loss.dropped : loss.dropped.slice(0, FIRST_SHOWN);
  const unlisted = loss.total - loss.summarised - loss.retained - loss.dropped.length;
  return (
    <Card flush title={rest.of.title} description={tally(loss, rest.readable) || undefined}>
      {shown.length === 0 && (
        <p className="px-4 py-3 text-muted">{loss.total === 0 ? rest.of.none : "Nothing was dropped."}</p>
      )}
      <ul className="divide-y">
        {shown.map((fact) => (
          <Row key={fact.text} fact={fact} {...rest} />
        ))}
      </ul>
      {all && unlisted > 0 && <p className="border-t px-4 py-2 text-muted">And {unlisted} more.</p>}
      <LoadMore
        list={{
          hasMore: shown.length < loss.dropped.length,
          loadingMore: false,
          loadMore: () => setAll(true),
        }}
      />
    </Card>
  );
}

export function Losses({
  compaction,
  transcript,
}: {
  compaction: CompactionView;
  transcript: string;
}): ReactNode {
  const readable = compaction.summary.state === "present";
  return (
    <div className="grid gap-3 lg:grid-cols-3">
      {KINDS.map((of) => (
        <LossList
          key={of.kind}
          of={of}
          loss={compaction[of.kind]}
          readable={readable}
          transcript={transcript}
        />
      ))}
    </div>
  );
}
