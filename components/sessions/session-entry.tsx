"use client";

import clsx from "clsx";
import { ChevronRight, FoldVertical } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useApi } from "@/components/data/use-api";
import { levelLook } from "@/components/health/looks";
import { describeAgent } from "@/components/seat/looks";
import { StateBadge } from "@/components/ui/badge";
import { Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import { plural } from "@/lib/core/text";
import type { SessionDetail, SessionView } from "@/lib/sessions/views";
import { sessionTitle } from "./session-row";
import { useFilters } from "./use-filters";

interface EntryProps {
  session: SessionView;
  /** The session that is open beside the list. */
  chosen: Pick<SessionDetail, "id" | "parentId"> | undefined;
  nested?: boolean;
}

function bringIntoSight(entry: HTMLElement | null): void {
  entry?.scrollIntoView({ block: "nearest" });
}

function Subagents({ session, chosen }: EntryProps): ReactNode {
  const query = useApi<SessionDetail>(`/sessions/${session.id}`, {
    topics: ["seat", "transcript"],
    seatId: session.seat.id,
  });
  return (
    <Loaded query={query}>
      {({ subagents }) => (
        <ul aria-label="Sub-agents" className="mb-1.5 ml-4.5 border-l">
          {subagents.map((child) => (
            <li key={child.id}>
              <SessionEntry nested session={child} chosen={chosen} />
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}

export function SessionEntry({ session, chosen, nested }: EntryProps): ReactNode {
  const { id, stats, presence, subagentCount } = session;
  const { keeping } = useFilters();
  const [asked, setAsked] = useState<boolean | null>(null);
  const unfolded = asked ?? (chosen?.id === id || chosen?.parentId === id);
  const agent = describeAgent({ harness: session.harness, model: null });
  return (
    <>
      <Link
        href={keeping(`/archive/${id}`)}
        prefetch={false}
        scroll={false}
        ref={chosen?.id === id ? bringIntoSight : undefined}
        aria-current={chosen?.id === id ? "page" : undefined}
        className={clsx(
          "grid grid-cols-1 gap-1 px-3 -outline-offset-2 hover:bg-subtle aria-[current]:bg-accent-soft",
          nested ? "py-1.5 text-xs" : "py-2",
        )}
      >
        <span className="flex items-baseline justify-between gap-3">
          <span className={clsx("wrap-anywhere", nested ? "line-clamp-1" : "line-clamp-2 font-medium")}>
            {sessionTitle(session)}
          </span>
          <span className="text-muted text-xs">
            <Ago short at={session.lastActivityAt} />
          </span>
        </span>
        {!nested && (
          <span className="flex items-center gap-2 text-muted text-xs">
            <span className="flex-1 truncate">
              {session.seat.name} · {session.role === "subagent" ? "sub-agent" : agent}
            </span>
            {stats.compactions > 0 && (
              <span
                role="img"
                aria-label={plural(stats.compactions, "compaction")}
                title={plural(stats.compactions, "compaction")}
                className="flex items-center gap-0.5 tabular-nums"
              >
                <FoldVertical aria-hidden className="size-3 text-orange" />
                {stats.compactions}
              </span>
            )}
            {presence !== "offline" && <StateBadge look={levelLook(session.level, false)} />}
          </span>
        )}
      </Link>
      {subagentCount > 0 && (
        <button
          type="button"
          aria-expanded={unfolded}
          onClick={() => setAsked(!unfolded)}
          className="flex h-7 w-full items-center gap-1 px-3 text-muted text-xs -outline-offset-2 hover:text-ink"
        >
          <ChevronRight
            aria-hidden
            className={clsx("size-3.5 transition-transform", unfolded && "rotate-90")}
          />
          {plural(subagentCount, "sub-agent")}
        </button>
      )}
      {subagentCount > 0 && unfolded && <Subagents session={session} chosen={chosen} />}
    </>
  );
}
