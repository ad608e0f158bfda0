"use client";

import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Rows } from "@/components/ui/rows";
import { EmptyState } from "@/components/ui/states";
import { plural } from "@/lib/core/text";
import { isFiltered, type Place } from "./place";
import { Result } from "./result";
import { useResults } from "./use-search";

export function Results({ place, onUnfilter }: { place: Place; onUnfilter(): void }): ReactNode {
  const found = useResults(place);
  const { first, data, hasMore, stale } = found;
  const filtered = isFiltered(place);
  const empty = (
    <EmptyState
      icon={SearchX}
      title="Nothing was found"
      action={filtered && <Button onClick={onUnfilter}>Search without filters</Button>}
    >
      All the words must be in one message, memory or mail{filtered && " that passes the filters"}. Signs
      alone are not searched.
    </EmptyState>
  );
  const count =
    data && (hasMore ? `The first ${plural(data.length, "result")}` : plural(data.length, "result"));
  const mode = first?.retrievalMode === "hybrid" ? "by words and meaning" : "by words";
  return (
    <div className="grid min-w-0 gap-2" aria-busy={stale}>
      {first?.incomplete && (
        <Notice kind="info">Older records are still being indexed, so results may be missing.</Notice>
      )}
      {first?.fallbackReason && (
        <Notice kind="warning">Searched by words only. {first.fallbackReason}</Notice>
      )}
      <Card flush>
        <Rows list={found} empty={empty}>
          {(result) => <Result result={result} />}
        </Rows>
      </Card>
      <p role="status" className="-order-1 min-h-4 text-muted text-xs">
        {count && `${count}, ${mode}`}
      </p>
    </div>
  );
}
