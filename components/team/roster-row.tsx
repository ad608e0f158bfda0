"use client";

import clsx from "clsx";
import { memo, type ReactNode } from "react";
import { SeatActions } from "@/components/actions/seat-actions";
import { ContextFact, HealthFact, LedgerFact, PresenceFact, UnreadFact } from "@/components/seat/facts";
import { Lane } from "@/components/seat/lane";
import { WakePopover } from "@/components/wake/wake-popover";
import type { SeatView } from "@/lib/seats/views";
import { outlineOf, SeatName, type SeatProps, UnderWay } from "./seat-parts";
import { useNearScreen } from "./use-near-screen";

// The wider grid has room for the sparkline beside the forecast.
export const ROSTER_GRID = clsx(
  "grid gap-x-3 px-4",
  "xl:grid-cols-[minmax(0,1.25fr)_6.25rem_minmax(10.5rem,1.1fr)_9.5rem_minmax(0,1fr)_7.25rem_2.25rem_4.25rem_10.75rem]",
  "min-[87.5rem]:grid-cols-[minmax(0,1.25fr)_6.25rem_minmax(10.5rem,1.1fr)_13rem_minmax(0,1fr)_7.25rem_2.25rem_4.25rem_10.75rem]",
  "2xl:gap-x-5",
);

/** Below the width of the table, a row folds into two lines, and on a phone into four. */
const FOLDED_GRID =
  "gap-y-3 py-3 max-md:grid-cols-6 md:max-xl:grid-cols-[minmax(0,1.3fr)_7.25rem_2.5rem_minmax(0,1fr)_10.75rem]";
/** Twelve rows fit a laptop's screen. A taller one gives them more air. */
const ROW_HEIGHT =
  "xl:min-h-10.25 xl:py-0.5 xl:[@media(min-height:50rem)]:min-h-11.5 xl:[@media(min-height:50rem)]:py-1";
/** The browser lays an outline out only when it comes near. */
const LAID_OUT_LATE = "[contain-intrinsic-height:auto_2.25rem] [content-visibility:auto]";
const HALF = "min-w-0 max-md:col-span-3";

function Cells({ seat }: { seat: SeatView }): ReactNode {
  return (
    <>
      <td className="min-w-0 max-md:col-span-2">
        <PresenceFact seat={seat} />
      </td>
      <td className={clsx(HALF, "md:max-xl:col-span-2")}>
        <HealthFact seat={seat} />
      </td>
      <td className={HALF}>
        <ContextFact seat={seat} />
      </td>
      <td className={HALF}>
        <Lane seat={seat} />
      </td>
      <td className={HALF}>
        <LedgerFact seat={seat} />
      </td>
      <td className="min-w-0">
        <UnreadFact seat={seat} dense />
      </td>
      <td className="min-w-0 max-md:-mr-6">
        <WakePopover seat={seat} dense />
      </td>
      <td className="grid min-w-0 justify-items-end gap-1 max-md:col-span-4 max-md:ml-6 max-[24rem]:col-span-6">
        <SeatActions seat={seat} size="sm" />
        <UnderWay seat={seat} />
      </td>
    </>
  );
}

export const RosterRow = memo(function RosterRow(props: SeatProps): ReactNode {
  const { seat, selected, atTop } = props;
  const { whole, props: watched } = useNearScreen(atTop);
  return (
    <tr
      {...watched}
      className={clsx(
        ROSTER_GRID,
        FOLDED_GRID,
        ROW_HEIGHT,
        !whole && LAID_OUT_LATE,
        "relative items-center",
        selected ? "bg-accent-soft" : "hover:bg-canvas has-focus-visible:bg-canvas",
      )}
    >
      <th scope="row" className="min-w-0 text-left font-normal max-md:col-span-4">
        <SeatName {...props} />
      </th>
      {whole ? (
        <Cells seat={seat} />
      ) : (
        <td colSpan={8} className="col-[2/-1] truncate text-muted max-md:col-span-full">
          {outlineOf(seat)}
        </td>
      )}
    </tr>
  );
});
