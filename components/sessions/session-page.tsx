"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { CLOCK_REFRESH_MS, useApi } from "@/components/data/use-api";
import { levelLook } from "@/components/health/looks";
import { SessionHealth } from "@/components/health/session-health";
import { describeAgent, PRESENCE_LOOKS, seatPath } from "@/components/seat/looks";
import { ReadersOnly } from "@/components/shell/readers-only";
import { Transcript } from "@/components/transcript/transcript";
import { StateBadge, StateText } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Facts } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import { Ago } from "@/components/ui/time";
import { plural } from "@/lib/core/text";
import type { SessionDetail } from "@/lib/sessions/views";
import { SessionRow, sessionTitle } from "./session-row";

const PROBLEMS: Record<keyof SessionDetail["problems"], string> = {
  torn: "torn",
  oversize: "too long",
  unknown: "of an unknown type",
  undecodable: "undecodable",
};

function Notices({ session }: { session: SessionDetail }): ReactNode {
  const found = Object.entries(session.problems).filter(([, count]) => count > 0);
  const told = found.map(
    ([kind, count]) => `${plural(count, "line")} ${PROBLEMS[kind as keyof typeof PROBLEMS]}`,
  );
  return (
    <>
      {session.sourceDeleted && (
        <Notice kind="info">The source file has been deleted. This is the archive's copy.</Notice>
      )}
      {told.length > 0 && <Notice kind="warning">Not shown: {told.join(", ")}. The rest was read.</Notice>}
    </>
  );
}

function SessionFacts({ session }: { session: SessionDetail }): ReactNode {
  const { stats, presence } = session;
  return (
    <Facts
      className="tabular-nums sm:grid-cols-3 lg:grid-cols-6"
      facts={{
        Presence: <StateText look={PRESENCE_LOOKS[presence]} />,
        Health: <StateBadge look={levelLook(session.level, presence === "offline")} />,
        "Last active": <Ago at={session.lastActivityAt} />,
        Turns: stats.humanTurns,
        "Tool calls": (
          <>
            {stats.toolCalls ?? "Unknown"}
            {Boolean(stats.toolFailures) && (
              <span className="text-muted"> ({stats.toolFailures} failed)</span>
            )}
          </>
        ),
        Compactions: stats.compactions,
      }}
    />
  );
}

export function SessionPage({ initial }: { initial: SessionDetail }): ReactNode {
  const { id, seat } = initial;
  const { data: session = initial } = useApi<SessionDetail>(
    `/sessions/${id}`,
    { topics: ["seat", "transcript"], seatId: seat.id },
    { initialData: initial, refetchInterval: CLOCK_REFRESH_MS },
  );
  const [view, setView] = useState("transcript");
  const views = {
    transcript: "Transcript",
    health: "Health",
    ...(session.subagents.length > 0 && { subagents: plural(session.subagents.length, "sub-agent") }),
  };
  return (
    <div className="mx-auto grid max-w-5xl grid-cols-1 gap-3">
      <header className="flex flex-wrap items-end justify-between gap-x-6 gap-y-2">
        <div className="min-w-0 flex-1 basis-80">
          <h1 className="line-clamp-2 font-semibold text-xl tracking-tight wrap-anywhere">
            {sessionTitle(session)}
          </h1>
          <p className="text-muted wrap-anywhere">
            <Link href={seatPath(session.seat.name)} className="link">
              {session.seat.name}
            </Link>{" "}
            · {[describeAgent(session), session.branch].filter(Boolean).join(" · ")}
            {session.parentId && (
              <>
                {" "}
                · a sub-agent of{" "}
                <Link href={`/archive/${session.parentId}`} className="link">
                  its parent session
                </Link>
              </>
            )}
          </p>
        </div>
        <Segmented label="View" value={view} options={views} onChange={setView} />
      </header>
      <SessionFacts session={session} />
      <Notices session={session} />
      {view === "transcript" && (
        <ReadersOnly what="transcripts">
          <Transcript session={session} />
        </ReadersOnly>
      )}
      {view === "health" && <SessionHealth sessionId={id} seatId={seat.id} />}
      {view === "subagents" && (
        <Card flush>
          <div className="divide-y">
            {session.subagents.map((child) => (
              <SessionRow key={child.id} session={child} />
            ))}
          </div>
        </Card>
      )}
    </div>
  );
}
