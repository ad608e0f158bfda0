"use client";

import clsx from "clsx";
import { ChevronDown, Handshake } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { plural } from "@/lib/core/text";
import { isOver } from "@/lib/work/refs";
import type { WorkLane } from "@/lib/work/views";
import { Age, Blockers, Checks, Issue, PullRequest, Review, Seats } from "./lane-cells";
import { LaneDetails } from "./lane-details";

export const LANE_GRID =
  "grid gap-x-4 px-4 grid-cols-2 md:grid-cols-4 xl:grid-cols-[minmax(0,5fr)_minmax(0,9fr)_minmax(0,7fr)_8.75rem_minmax(0,6.5fr)_minmax(0,4fr)_4.25rem_3.25rem]";

/** Below the width of the table, a cell names itself, and one with nothing to say is left out. */
function Cell({ label, blank, children }: { label: string; blank: boolean; children: ReactNode }): ReactNode {
  return (
    <td className={clsx("min-w-0 max-xl:order-2 max-xl:pt-1", blank && "max-xl:hidden")}>
      <span aria-hidden className="block text-muted text-xs xl:hidden">
        {label}
      </span>
      {children}
    </td>
  );
}

export const LaneRow = memo(function LaneRow({ lane }: { lane: WorkLane }): ReactNode {
  const [open, setOpen] = useState(false);
  const { commitments, blockers, blockersKnown, pulls, pullsKnown } = lane;
  const [pull] = pulls;
  const nothingToJudge = pull ? isOver(pull) : pullsKnown;
  return (
    <>
      <tr data-row className={clsx(LANE_GRID, "relative items-start py-1.5 hover:bg-subtle/60 max-xl:py-2")}>
        <th scope="row" className="min-w-0 text-left font-normal max-xl:col-span-full max-xl:pr-32">
          <Seats lane={lane} />
        </th>
        <td className="min-w-0 max-xl:col-span-2">
          <Issue lane={lane} />
        </td>
        <td className="min-w-0 max-xl:col-span-2">
          <PullRequest lane={lane} />
        </td>
        <Cell label="Review" blank={!pull || nothingToJudge}>
          {!nothingToJudge && <Review pull={pull} />}
        </Cell>
        <Cell label="CI" blank={!pull || nothingToJudge}>
          {!nothingToJudge && <Checks pull={pull} />}
        </Cell>
        <Cell label="Blockers" blank={blockersKnown && blockers.length === 0}>
          <Blockers lane={lane} />
        </Cell>
        <td className="text-xs leading-6 max-xl:absolute max-xl:top-2 max-xl:right-19">
          <Age lane={lane} />
        </td>
        <td className="flex justify-end max-xl:absolute max-xl:top-2 max-xl:right-3">
          <button
            type="button"
            aria-expanded={open}
            aria-label={`Details of ${lane.id}, ${plural(commitments.length, "commitment")}`}
            title={`Details and ${plural(commitments.length, "commitment")}`}
            onClick={() => setOpen(!open)}
            className="flex h-6 min-w-6 shrink-0 items-center justify-center gap-1 rounded px-1 text-muted text-xs tabular-nums hover:bg-subtle hover:text-ink"
          >
            {commitments.length > 0 && (
              <>
                <Handshake aria-hidden className="size-3.5" />
                {commitments.length}
              </>
            )}
            <ChevronDown
              aria-hidden
              className={clsx("size-3.5 transition-transform", open && "rotate-180")}
            />
          </button>
        </td>
      </tr>
      {open && (
        <tr className="block bg-canvas">
          <td colSpan={8} className="block px-4 py-3">
            <LaneDetails lane={lane} />
          </td>
        </tr>
      )}
    </>
  );
});
