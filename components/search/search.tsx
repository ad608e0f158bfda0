"use client";

import clsx from "clsx";
import { SearchIcon, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { Filters } from "./filters";
import { Hints } from "./hints";
import { isFiltered, NARROWERS, UNFILTERED } from "./place";
import { Results } from "./results";
import { useKeys } from "./use-keys";
import { usePlace } from "./use-search";

const KINDS: Record<string, string> = {
  all: "All",
  transcript: "Transcripts",
  memory: "Memories",
  mail: "Mail",
};
const SORTS: Record<string, string> = { relevance: "Best", newest: "Newest" };

export function Search(): ReactNode {
  const { typed, settled, change } = usePlace();
  const [unfolded, setUnfolded] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const results = useRef<HTMLDivElement>(null);
  useKeys(field, results);
  const narrowed = NARROWERS.filter((name) => typed[name]).length;

  return (
    <div className="mx-auto max-w-6xl">
      <PageHeader title="Search" />
      <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-x-8 gap-y-3 lg:grid-cols-[minmax(0,1fr)_13rem] lg:grid-rows-[auto_1fr]">
        <search className="grid gap-2">
          <div className="relative">
            <SearchIcon aria-hidden className="pointer-events-none absolute top-3 left-3 size-4 text-muted" />
            <Input
              ref={field}
              type="search"
              aria-label="Search transcripts, memories and mail"
              placeholder='Words, "a phrase", a path or a #ref'
              maxLength={500}
              autoCapitalize="none"
              autoComplete="off"
              spellCheck={false}
              value={typed.q}
              onChange={({ target }) => change({ q: target.value })}
              className="h-10 pl-9 sm:text-base!"
            />
          </div>
          <div className="flex flex-wrap items-center justify-between gap-2">
            <Segmented
              label="Kind"
              value={typed.kind || "all"}
              options={KINDS}
              onChange={(kind) => change({ kind: kind === "all" ? "" : kind })}
            />
            <div className="flex items-center justify-between gap-2 max-sm:w-full">
              <Segmented
                label="Order"
                value={typed.sort || "relevance"}
                options={SORTS}
                onChange={(sort) => change({ sort: sort === "relevance" ? "" : sort })}
              />
              <Button
                size="sm"
                icon={SlidersHorizontal}
                aria-expanded={unfolded}
                className="lg:hidden"
                onClick={() => setUnfolded(!unfolded)}
              >
                Filters{narrowed > 0 && ` (${narrowed})`}
              </Button>
            </div>
          </div>
        </search>
        <section
          aria-label="Filters"
          className={clsx(
            "grid grid-cols-2 gap-3 sm:grid-cols-4 lg:sticky lg:top-15 lg:row-span-2 lg:grid-cols-1",
            !unfolded && "max-lg:hidden",
          )}
        >
          <Filters place={typed} onChange={change} />
          {isFiltered(typed) && <Button onClick={() => change(UNFILTERED)}>Clear filters</Button>}
        </section>
        <div ref={results}>
          {settled.q.trim() ? <Results place={settled} onUnfilter={() => change(UNFILTERED)} /> : <Hints />}
        </div>
      </div>
    </div>
  );
}
