"use client";

import clsx from "clsx";
import { ListFilter } from "lucide-react";
import { useSelectedLayoutSegments } from "next/navigation";
import { type ReactNode, useState } from "react";
import { setInAddress } from "@/components/data/address";
import { useApi } from "@/components/data/use-api";
import { localMidnight } from "@/components/search/place";
import { Button } from "@/components/ui/button";
import { Rows } from "@/components/ui/rows";
import { EmptyState } from "@/components/ui/states";
import { TranscriptDrop } from "@/components/uploads/transcript-drop";
import type { SessionDetail } from "@/lib/sessions/views";
import { FilterForm } from "./filter-form";
import { NoSessions } from "./no-sessions";
import { SessionEntry } from "./session-entry";
import { NO_FILTERS, useFilters } from "./use-filters";
import { useSessions } from "./use-sessions";

const PANE = "flex min-h-0 min-w-0 flex-col overflow-clip border bg-surface max-sm:border-0 sm:rounded-lg";

function SessionsPane({ chosenKey }: { chosenKey: string | undefined }): ReactNode {
  const { filters } = useFilters();
  const { from, to, ...named } = filters;
  const list = useSessions({ ...named, since: localMidnight(from, 0), until: localMidnight(to, 1) });
  const chosen = useApi<SessionDetail>(
    `/sessions/${chosenKey}`,
    { topics: ["seat", "transcript"] },
    { enabled: Boolean(chosenKey) },
  ).data;
  const active = Object.values(filters).filter(Boolean).length;
  const [filtering, setFiltering] = useState(active > 0 && !chosenKey);
  const Heading = chosenKey ? "h2" : "h1";

  function clear(): void {
    setInAddress(NO_FILTERS);
    setFiltering(false);
  }

  return (
    <>
      <header className="flex h-11 shrink-0 items-center gap-1 border-b pr-2 pl-3">
        <Heading className="mr-auto font-semibold text-lg tracking-tight">Archive</Heading>
        {active > 0 && (
          <Button variant="ghost" size="sm" onClick={clear}>
            Clear
          </Button>
        )}
        <Button
          size="sm"
          icon={ListFilter}
          aria-expanded={filtering}
          onClick={() => setFiltering(!filtering)}
        >
          Filter{active > 0 && ` · ${active}`}
        </Button>
        <TranscriptDrop />
      </header>
      {filtering && <FilterForm filters={filters} />}
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <Rows
          list={list}
          empty={
            active > 0 ? (
              <EmptyState icon={ListFilter} title="No session matches these filters" />
            ) : (
              <NoSessions />
            )
          }
        >
          {(session) => <SessionEntry session={session} chosen={chosen} />}
        </Rows>
      </div>
    </>
  );
}

/** The sessions beside the page, or on a narrow screen before it. A compaction's view needs the whole width. */
export function ArchiveFrame({ children }: { children: ReactNode }): ReactNode {
  const [chosenKey, below] = useSelectedLayoutSegments();
  if (below) return children;
  return (
    <div className="-mb-2 grid h-[calc(100dvh-var(--banner)-4.8125rem-var(--phone-nav))] min-h-112 grid-cols-1 grid-rows-1 gap-3 max-sm:-mx-4 max-sm:-mt-4 max-sm:-mb-6 max-sm:h-[calc(100dvh-var(--banner)-2.8125rem-var(--phone-nav))] lg:grid-cols-[20rem_minmax(0,1fr)]">
      <nav aria-label="Sessions" className={clsx(PANE, chosenKey && "max-lg:hidden")}>
        <SessionsPane chosenKey={chosenKey} />
      </nav>
      <div className={clsx(PANE, !chosenKey && "max-lg:hidden")}>{children}</div>
    </div>
  );
}
