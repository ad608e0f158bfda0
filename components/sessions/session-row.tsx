import Link from "next/link";
import type { ReactNode } from "react";
import { levelLook } from "@/components/health/looks";
import { describeAgent } from "@/components/seat/looks";
import { Badge, StateBadge } from "@/components/ui/badge";
import { Ago } from "@/components/ui/time";
import { plural } from "@/lib/core/text";
import type { SessionView } from "@/lib/sessions/views";

export function sessionTitle({ title, externalId }: SessionView): string {
  return title ?? `Session ${externalId.slice(0, 8)}`;
}

export function SessionRow({ session }: { session: SessionView }): ReactNode {
  const { stats, presence } = session;
  const unusable = Object.values(session.problems).reduce((sum, count) => sum + count, 0);
  const place = [describeAgent(session), session.branch];
  const figures = [
    session.role === "main" && plural(stats.humanTurns, "turn"),
    stats.toolCalls !== null && plural(stats.toolCalls, "tool call"),
    stats.compactions > 0 && plural(stats.compactions, "compaction"),
    session.subagentCount > 0 && plural(session.subagentCount, "sub-agent"),
  ];
  return (
    <Link
      href={`/archive/${session.id}`}
      prefetch={false}
      className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1 px-4 py-2.5 -outline-offset-2 hover:bg-subtle lg:grid-cols-[minmax(0,1fr)_auto_6.5rem_4rem]"
    >
      <span className="grid min-w-0">
        <span className="flex min-w-0 flex-wrap items-center gap-x-2 lg:flex-nowrap">
          <span className="truncate font-medium">{sessionTitle(session)}</span>
          {session.role === "subagent" && <Badge>Sub-agent</Badge>}
          {session.sourceDeleted && <Badge>Source deleted</Badge>}
          {unusable > 0 && <Badge tone="yellow">{plural(unusable, "line")} not read</Badge>}
        </span>
        <span className="truncate text-muted text-xs">{place.filter(Boolean).join(" · ")}</span>
      </span>
      <span className="text-muted text-xs tabular-nums max-lg:order-1">
        {figures.filter(Boolean).join(" · ")}
      </span>
      <span className="flex justify-end">
        <StateBadge look={levelLook(session.level, presence === "offline")} />
      </span>
      <span className="text-right text-muted text-xs max-lg:order-2">
        <Ago at={session.lastActivityAt} />
      </span>
    </Link>
  );
}
