"use client";

import { FileQuestion } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { setInAddress } from "@/components/data/address";
import { Card } from "@/components/ui/card";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, LoadMore } from "@/components/ui/states";
import type { SeatFile } from "@/lib/loadmap/views";
import { COLUMNS, FileRow } from "./file-row";
import { figure, LOADS, type ShownMap } from "./looks";

const PAGE = 25;
const FILTERS = { all: "All", ...LOADS };
const GROUPS = Object.keys(LOADS) as SeatFile["loads"][];

function Group({ loads, map }: { loads: SeatFile["loads"]; map: ShownMap }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const files = map.files.filter((file) => file.loads === loads);
  // A cut is never hidden behind "Show more".
  const rows = files.filter(({ truncated }, index) => index < shown || truncated);
  return (
    <section aria-label={LOADS[loads]} className="not-first:border-t">
      <div className={`bg-canvas py-1.5 pr-4 pl-4 text-muted text-xs sm:pl-9.5 ${COLUMNS}`}>
        <h3 className="font-medium text-ink">
          {LOADS[loads]}{" "}
          <span className="ml-1 font-normal text-muted tabular-nums">{figure(files.length)}</span>
        </h3>
        <span aria-hidden className="text-right max-sm:hidden">
          Tokens
        </span>
        {loads !== "never" &&
          ["After a compaction", "In the transcript"].map((heading) => (
            <span key={heading} aria-hidden className="max-sm:hidden">
              {heading}
            </span>
          ))}
      </div>
      {files.length === 0 && (
        <p className="border-t px-4 py-6 text-center text-muted">No file is of this kind.</p>
      )}
      <ul>
        {rows.map((file) => (
          <FileRow key={file.path} file={file} map={map} />
        ))}
      </ul>
      <LoadMore
        list={{
          hasMore: rows.length < files.length,
          loadingMore: false,
          loadMore: () => setShown(shown + 4 * PAGE),
        }}
      />
    </section>
  );
}

export function Files({ map }: { map: ShownMap }): ReactNode {
  const wanted = useSearchParams().get("loads");
  const chosen = GROUPS.find((loads) => loads === wanted);
  if (map.files.length === 0) {
    return (
      <Card title="Files">
        <EmptyState icon={FileQuestion} title="No instruction, memory or skill files">
          This agent starts each context knowing nothing of the project. Put lasting rules into an instruction
          file at its root.
        </EmptyState>
      </Card>
    );
  }
  const groups = chosen ? [chosen] : GROUPS.filter((loads) => map.files.some((file) => file.loads === loads));
  const choose = (value: keyof typeof FILTERS): void => setInAddress({ loads: value === "all" ? "" : value });
  return (
    <Card
      flush
      title="Files"
      actions={
        <Segmented label="When it loads" value={chosen ?? "all"} options={FILTERS} onChange={choose} />
      }
    >
      {groups.map((loads) => (
        <Group key={loads} loads={loads} map={map} />
      ))}
    </Card>
  );
}
