"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { HeadRow, STICKY_HEAD } from "@/components/ui/table-head";
import { groupBy } from "@/lib/core/group";
import type { WorkLane } from "@/lib/work/views";
import { FilteredLanes } from "./filtered-lanes";
import { LANE_GRID, LaneRow } from "./lane-row";

const COLUMNS = ["Seat", "Issue or branch", "Pull request", "Review", "CI", "Blockers", "Read"];

function LaneTable({ lanes }: { lanes: readonly WorkLane[] }): ReactNode {
  return (
    <table aria-label="Lanes" className="block overflow-clip rounded-lg border bg-surface">
      <thead className={clsx(STICKY_HEAD, "block max-xl:sr-only")}>
        <HeadRow columns={COLUMNS} buttons="Commitments" className={LANE_GRID} />
      </thead>
      {[...groupBy(lanes, ({ project }) => project)].map(([project, own]) => (
        <tbody key={project} className="block divide-y border-t first-of-type:border-t-0">
          <tr className="block bg-canvas">
            <th
              scope="rowgroup"
              colSpan={COLUMNS.length + 1}
              className="flex h-7 items-center gap-2 px-4 text-left font-medium text-xs"
            >
              <span title={project} className="truncate">
                {project}
              </span>
              <span className="font-normal text-muted tabular-nums">{own.length}</span>
            </th>
          </tr>
          {own.map((lane) => (
            <LaneRow key={lane.id} lane={lane} />
          ))}
        </tbody>
      ))}
    </table>
  );
}

export function Lanes(): ReactNode {
  return <FilteredLanes>{(lanes) => <LaneTable lanes={lanes} />}</FilteredLanes>;
}
