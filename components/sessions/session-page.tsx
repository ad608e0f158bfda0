"use client";

import { ChevronLeft } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useMe } from "@/components/data/me";
import { CLOCK_REFRESH_MS, useApi } from "@/components/data/use-api";
import { ExportMenu } from "@/components/export/export-menu";
import { levelLook } from "@/components/health/looks";
import { SessionHealth } from "@/components/health/session-health";
import { PurgeSessionButton } from "@/components/privacy/purge-session-button";
import { describeAgent, PRESENCE_LOOKS, seatPath } from "@/components/seat/looks";
import { ReadersOnly } from "@/components/shell/readers-only";
import { Transcript } from "@/components/transcript/transcript";
import { StateBadge, StateText } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Segmented } from "@/components/ui/segmented";
import { Ago } from "@/components/ui/time";
import { plural } from "@/lib/core/text";
import type { SessionDetail } from "@/lib/sessions/views";
import { SessionNotices } from "./session-notices";
import { SessionRow, sessionTitle } from "./session-row";
import { SessionSummary } from "./session-summary";
import { useFilters } from "./use-filters";

function SessionFacts({ session }: { session: SessionDetail }): ReactNode {
  const { stats, presence, seat, parentId } = session;
  const { keeping } = useFilters();
  return (
    <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs *:max-w-full *:truncate">
      <StateBadge look={levelLook(session.level, presence === "offline")} />
      <StateText look={PRESENCE_LOOKS[presence]} />
      <Link href={seatPath(seat.name)} className="link">
        {seat.name}
      </Link>
      {parentId && (
        <Link href={keeping(`/archive/${parentId}`)} className="link">
          Parent session
        </Link>
      )}
      <span className="max-sm:hidden">
        {[describeAgent(session), session.branch].filter(Boolean).join(" · ")}
      </span>
      <span className="max-sm:hidden">
        {plural(stats.humanTurns, "turn")} ·{" "}
        {stats.toolCalls !== null ? plural(stats.toolCalls, "tool call") : "tool calls unknown"}
      </span>
      <Ago at={session.lastActivityAt} />
    </p>
  );
}

export function SessionPage({ initial }: { initial: SessionDetail }): ReactNode {
  const { id, seat } = initial;
  const { data: session = initial } = useApi<SessionDetail>(
    `/sessions/${id}`,
    { topics: ["seat", "transcript"], seatId: seat.id },
    { initialData: initial, refetchInterval: CLOCK_REFRESH_MS },
  );
  const { mayRead, isAdmin } = useMe();
  const { keeping } = useFilters();
  const [view, setView] = useState("transcript");
  const views = {
    transcript: "Transcript",
    health: "Health",
    ...(session.subagents.length > 0 && { subagents: plural(session.subagents.length, "sub-agent") }),
  };
  return (
    <>
      <header className="grid grid-cols-1 gap-1.5 border-b px-3 py-2 sm:px-4">
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
          <div className="flex min-w-0 flex-1 basis-72 items-center gap-1">
            <ButtonLink
              href={keeping("/archive")}
              variant="ghost"
              size="sm"
              icon={ChevronLeft}
              aria-label="All sessions"
              className="-ml-2 lg:hidden"
            />
            <h1 title={sessionTitle(session)} className="truncate font-semibold text-lg tracking-tight">
              {sessionTitle(session)}
            </h1>
          </div>
          <div className="flex items-center gap-2 max-sm:w-full max-sm:*:first:mr-auto">
            <Segmented label="View" value={view} options={views} onChange={setView} />
            {mayRead && <ExportMenu sessionId={id} />}
            {isAdmin && <PurgeSessionButton sessionId={id} />}
          </div>
        </div>
        <SessionFacts session={session} />
        <SessionNotices session={session} />
        {session.summary && <SessionSummary summary={session.summary} />}
      </header>
      {view === "transcript" && mayRead ? (
        <Transcript session={session} />
      ) : (
        <div className="relative min-h-0 flex-1 overflow-y-auto p-3 sm:p-4">
          {view === "transcript" && <ReadersOnly what="transcripts">{null}</ReadersOnly>}
          {view === "health" && <SessionHealth sessionId={id} seatId={seat.id} />}
          {view === "subagents" && (
            <div className="-m-3 divide-y sm:-m-4">
              {session.subagents.map((child) => (
                <SessionRow key={child.id} session={child} />
              ))}
            </div>
          )}
        </div>
      )}
    </>
  );
}
