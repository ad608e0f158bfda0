"use client";

import { Brain, ScrollText, SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { setInAddress } from "@/components/data/address";
import { withQuery } from "@/components/data/api";
import { type Follows, useApi, usePagedApi } from "@/components/data/use-api";
import { useTypedField } from "@/components/data/use-typed-field";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input, Select } from "@/components/ui/field";
import { PageHeader } from "@/components/ui/page-header";
import { Rows } from "@/components/ui/rows";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import type { MemoryView } from "@/lib/memory/views";
import type { ListedSummary } from "@/lib/summaries/views";
import { MemoryRow } from "./memory-row";
import { SummaryRow } from "./summary-row";

const TABS = { all: "Memories", notes: "Notes", summaries: "Session summaries" };
type Tab = keyof typeof TABS;
type Filters = { seat: string; q: string };

function NoMatch(): ReactNode {
  const clear = <Button onClick={() => setInAddress({ seat: "", q: "" })}>Clear the filters</Button>;
  return <EmptyState icon={SearchX} title="Nothing matches" action={clear} />;
}

/** A ranking that reorders itself cannot be read, so a search does not follow the change log. */
function following({ q }: Filters): Follows {
  return { topics: q ? [] : ["memory"] };
}

function MemoryList({ filters, notes }: { filters: Filters; notes: boolean }): ReactNode {
  const path = withQuery("/memories", { ...filters, kind: notes ? "note" : "" });
  const list = usePagedApi<MemoryView>(path, "memories", following(filters));
  const none = (
    <EmptyState icon={Brain} title={notes ? "No notes yet" : "No memories yet"}>
      {notes
        ? "A note is what an agent chose to keep, with add_memory. Connect an agent to give it that tool."
        : "Each turn of a watched transcript becomes one, and so does each note that an agent adds over MCP."}
    </EmptyState>
  );
  return (
    <Rows list={list} empty={filters.q || filters.seat ? <NoMatch /> : none}>
      {(memory) => <MemoryRow withAuthor memory={memory} />}
    </Rows>
  );
}

function SummaryList({ filters }: { filters: Filters }): ReactNode {
  const list = usePagedApi<ListedSummary>(withQuery("/summaries", filters), "summaries", { topics: [] });
  const none = (
    <EmptyState icon={ScrollText} title="No summaries yet">
      A session gets one when it has ended, or been silent for four hours.
    </EmptyState>
  );
  return (
    <Rows list={list} empty={filters.q || filters.seat ? <NoMatch /> : none}>
      {(summary) => <SummaryRow summary={summary} />}
    </Rows>
  );
}

export function TeamMemory(): ReactNode {
  const address = useSearchParams();
  const tab = (Object.keys(TABS) as Tab[]).find((name) => name === address.get("tab")) ?? "all";
  const { typed, settled: q, type } = useTypedField("q");
  const filters = { seat: address.get("seat") ?? "", q };
  const authors = useApi<{ authors: string[] }>("/memory-authors", { topics: [] }).data?.authors ?? [];
  return (
    <>
      <PageHeader title="Memory" summary="What the team has done and decided" />
      <Card flush>
        <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2.5">
          <Segmented
            label="Show"
            value={tab}
            options={TABS}
            onChange={(next) => setInAddress({ tab: next === "all" ? "" : next })}
          />
          <div className="flex gap-2 max-sm:w-full sm:ml-auto">
            <Select
              aria-label="Author"
              className="w-36 shrink-0 sm:w-44"
              value={filters.seat}
              onChange={({ target }) => setInAddress({ seat: target.value })}
            >
              <option value="">All authors</option>
              {[...new Set([...authors, filters.seat])].filter(Boolean).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
            <Input
              type="search"
              aria-label="Search memory"
              placeholder="Search"
              maxLength={500}
              value={typed}
              onChange={({ target }) => type(target.value)}
              className="sm:w-64"
            />
          </div>
        </div>
        {tab === "summaries" ? (
          <SummaryList filters={filters} />
        ) : (
          <MemoryList filters={filters} notes={tab === "notes"} />
        )}
      </Card>
    </>
  );
}
