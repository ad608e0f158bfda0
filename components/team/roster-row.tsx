"use client";

import clsx from "clsx";
import { memo, type ReactNode } from "react";
import { SeatActions } from "@/components/actions/seat-actions";
import { ContextFact, HealthFact, LedgerFact, PresenceFact, UnreadFact } from "@/components/seat/facts";
import { Lane } from "@/components/seat/lane";
import { WakePopover } from "@/components/wake/wake-popover";
import { SeatName, type SeatProps, UnderWay } from "./seat-parts";

export const ROSTER_GRID =
  "grid gap-x-3 px-4 xl:grid-cols-[minmax(0,1.25fr)_5.75rem_minmax(10rem,1.1fr)_9.25rem_minmax(0,1fr)_7.25rem_2.25rem_4.25rem_10.75rem] 2xl:grid-cols-[minmax(0,1.25fr)_6rem_minmax(10rem,1.1fr)_13.5rem_minmax(0,1fr)_7.5rem_2.5rem_4.5rem_10.75rem]";

// Below the width of the table, a row folds into lines of six columns.
const HALF = "min-w-0 max-md:col-span-3 md:max-xl:col-span-2";

export const RosterRow = memo(function RosterRow(props: SeatProps): ReactNode {
  const { seat, selected } = props;
  return (
    <tr
      className={clsx(
        ROSTER_GRID,
        "relative grid-cols-6 items-center gap-y-3 py-3 md:max-xl:grid-cols-[repeat(7,minmax(0,1fr))_10.75rem] xl:min-h-10.5 xl:py-0.5",
        selected ? "bg-accent-soft" : "hover:bg-canvas has-focus-visible:bg-canvas",
      )}
    >
      <th scope="row" className="min-w-0 text-left font-normal max-md:col-span-4 md:max-xl:col-span-3">
        <SeatName {...props} />
      </th>
      <td className="min-w-0 max-xl:col-span-2">
        <PresenceFact seat={seat} />
      </td>
      <td className={HALF}>
        <HealthFact seat={seat} />
      </td>
      <td className="min-w-0 max-md:col-span-3">
        <ContextFact seat={seat} />
      </td>
      <td className="min-w-0 max-xl:col-span-3">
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
      <td className="grid min-w-0 justify-items-end gap-1 max-md:col-span-4 max-md:ml-6">
        <SeatActions seat={seat} size="sm" />
        <UnderWay seat={seat} />
      </td>
    </tr>
  );
});
