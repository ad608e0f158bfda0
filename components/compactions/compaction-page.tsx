"use client";

import { ArrowLeft, ChevronLeft, ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useApi } from "@/components/data/use-api";
import { ButtonLink } from "@/components/ui/button";
import { formatTokens } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { CompactionView } from "@/lib/compactions/views";
import type { SessionDetail } from "@/lib/sessions/views";
import { Losses } from "./losses";
import { SideBySide } from "./side-by-side";

const TRIGGERS = { auto: "Automatic", manual: "Asked for", unknown: "Cause unknown" };

const CAVEATS = {
  encrypted:
    "The harness encrypted this summary, so nobody can tell what it holds. The lists show what cannot be seen to have survived.",
  keptLatest:
    "This harness keeps its latest messages beside the summary. What came up last may be listed here, and yet be in the agent's context.",
  absent:
    "The transcript holds no summary for this compaction. The lists show what cannot be seen to have survived.",
};

function Overview({
  compaction: { trigger, at, tokensBefore, tokensAfter },
}: {
  compaction: CompactionView;
}): ReactNode {
  const before = tokensBefore === null ? "an unknown size" : `${formatTokens(tokensBefore)} tokens`;
  return (
    <>
      {TRIGGERS[trigger]}, at {before}
      {tokensAfter !== null && `; ${formatTokens(tokensAfter)} afterwards`}
      {at && (
        <>
          {" "}
          · <Ago at={at} />
        </>
      )}
    </>
  );
}

function Compaction({
  compaction,
  session,
}: {
  compaction: CompactionView;
  session: SessionDetail;
}): ReactNode {
  const { number, previous, next, summary } = compaction;
  const transcript = `/archive/${session.id}`;
  const neighbours = (previous ?? next) !== null && (
    <>
      {previous !== null && (
        <ButtonLink size="sm" icon={ChevronLeft} href={`${transcript}/compactions/${previous}`}>
          Earlier
        </ButtonLink>
      )}
      {next !== null && (
        <ButtonLink
          size="sm"
          icon={ChevronRight}
          className="flex-row-reverse"
          href={`${transcript}/compactions/${next}`}
        >
          Later
        </ButtonLink>
      )}
    </>
  );
  return (
    <>
      <PageHeader
        title={`What compaction ${number} dropped`}
        summary={<Overview compaction={compaction} />}
        actions={neighbours}
      />
      <div className="grid gap-3">
        {summary.state !== "present" && <Notice kind="info">{CAVEATS[summary.state]}</Notice>}
        {compaction.keptLatest && <Notice kind="info">{CAVEATS.keptLatest}</Notice>}
        <Losses compaction={compaction} transcript={transcript} />
        <SideBySide compaction={compaction} transcript={transcript} seat={session.seat.name} />
      </div>
    </>
  );
}

export function CompactionPage({ session, index }: { session: SessionDetail; index: string }): ReactNode {
  // Each answer replays the session, so only a brief's arrival asks again.
  const query = useApi<CompactionView>(`/sessions/${session.id}/compactions/${encodeURIComponent(index)}`, {
    topics: ["recovery"],
    seatId: session.seat.id,
  });
  return (
    <>
      <Link
        href={`/archive/${session.id}?at=${query.data?.index ?? 0}`}
        className="mb-1 flex min-h-6 w-fit max-w-full items-center gap-1.5 text-muted hover:text-ink"
      >
        <ArrowLeft aria-hidden className="size-3.5 shrink-0" />
        <span className="truncate">
          {session.seat.name} · {session.title ?? "Transcript"}
        </span>
      </Link>
      <Loaded query={query}>
        {(compaction) => <Compaction compaction={compaction} session={session} />}
      </Loaded>
    </>
  );
}
