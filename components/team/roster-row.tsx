"use client";

import clsx from "clsx";
import Link from "next/link";
import { memo, type ReactNode } from "react";
import { SeatActions } from "@/components/actions/seat-actions";
import { ContextFact, HealthFact, LedgerFact, MailFact, PresenceFact } from "@/components/seat/facts";
import { Lane } from "@/components/seat/lane";
import { describeAgent, seatPath } from "@/components/seat/looks";
import type { ActionView } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";

export const ROSTER_GRID =
  "grid gap-x-3.5 px-4 xl:grid-cols-[minmax(0,1fr)_6.25rem_minmax(0,1.15fr)_8.5rem_minmax(0,1fr)_7.25rem_5.25rem_12.5rem]";

function describeAction({ kind, to, state }: ActionView): string {
  return kind === "recover" ? `Brief ${state}` : `Checkpoint to ${to} ${state}`;
}

export const RosterRow = memo(function RosterRow({ seat }: { seat: SeatView }): ReactNode {
  const { reasons } = seat.attention;
  const underWay = seat.openActions.map(describeAction).join(" · ");
  return (
    <tr
      className={clsx(
        ROSTER_GRID,
        "grid-cols-2 items-center gap-y-3 py-3 hover:bg-canvas md:max-xl:grid-cols-4 xl:h-12 xl:py-0",
        reasons.length > 0 && "shadow-[inset_2px_0_var(--color-ink)]",
      )}
    >
      <th
        scope="row"
        className="grid min-w-0 text-left font-normal"
        title={[seat.name, ...reasons].join("\n")}
      >
        <Link href={seatPath(seat.name)} prefetch={false} className="truncate font-semibold hover:underline">
          {seat.name}
        </Link>
        <span className="truncate text-muted text-xs">{describeAgent(seat)}</span>
        {reasons.length > 0 && <span className="sr-only">Needs attention.</span>}
      </th>
      <td className="min-w-0">
        <PresenceFact seat={seat} />
      </td>
      <td className="min-w-0">
        <HealthFact seat={seat} />
      </td>
      <td className="min-w-0">
        <ContextFact seat={seat} />
      </td>
      <td className="min-w-0">
        <Lane lane={seat.lane} />
      </td>
      <td className="min-w-0">
        <LedgerFact seat={seat} />
      </td>
      <td className="min-w-0 max-md:col-span-2 max-md:*:flex max-md:*:items-center max-md:*:gap-4">
        <MailFact seat={seat} />
      </td>
      <td className="grid min-w-0 max-md:col-span-2 xl:justify-items-end">
        <SeatActions seat={seat} size="sm" />
        {underWay && (
          <Link
            href={seatPath(seat.name, "/actions")}
            prefetch={false}
            title={underWay}
            className="max-w-full truncate text-muted text-xs hover:underline max-xl:mt-1.5"
          >
            {underWay}
          </Link>
        )}
      </td>
    </tr>
  );
});
