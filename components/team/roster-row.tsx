"use client";

import clsx from "clsx";
import Link from "next/link";
import { memo, type ReactNode } from "react";
import { titleOf } from "@/components/actions/looks";
import { SeatActions } from "@/components/actions/seat-actions";
import { levelLook } from "@/components/health/looks";
import { ConnectStep } from "@/components/seat/connect-step";
import { ContextFact, HealthFact, LedgerFact, MailFact, PresenceFact } from "@/components/seat/facts";
import { Lane } from "@/components/seat/lane";
import { describeAgent, PRESENCE_LOOKS, seatPath } from "@/components/seat/looks";
import { TONE_SOLID, type Tone } from "@/components/ui/tone";
import { BenchedBadge } from "@/components/wake/bench";
import type { ActionView } from "@/lib/actions/views";
import type { SeatView } from "@/lib/seats/views";

export const ROSTER_GRID =
  "grid gap-x-3 px-4 xl:grid-cols-[minmax(0,1.1fr)_6rem_minmax(11rem,1.2fr)_8.5rem_minmax(0,1fr)_7.5rem_7.25rem_10.75rem] 2xl:gap-x-5";

function describeAction(action: ActionView): string {
  return `${action.kind === "recover" ? "Brief" : titleOf(action)} ${action.state}`;
}

function urgencyOf({ collisions, presence, health, hooks, wake }: SeatView): Tone {
  const level = health.recoveryArmed || health.tooLittleEvidence ? null : levelLook(health.level).tone;
  const raised = [
    wake.state === "failing" && "red",
    collisions.length > 0 && "orange",
    level,
    PRESENCE_LOOKS[presence].tone,
    hooks.state === "silent" && "yellow",
  ];
  return (["red", "orange", "yellow"] as const).find((tone) => raised.includes(tone)) ?? "accent";
}

export const RosterRow = memo(function RosterRow({ seat }: { seat: SeatView }): ReactNode {
  const { reasons } = seat.attention;
  const underWay = seat.openActions.map(describeAction).join(" · ");
  return (
    <tr
      className={clsx(
        ROSTER_GRID,
        "relative grid-cols-2 items-center gap-y-3 py-3 hover:bg-canvas md:max-xl:grid-cols-[repeat(3,minmax(0,1fr))_minmax(12.75rem,1fr)] xl:min-h-11.5 xl:py-0.75",
      )}
    >
      <th
        scope="row"
        className="grid min-w-0 text-left font-normal"
        title={[seat.name, ...reasons].join("\n")}
      >
        <div className="flex min-w-0 items-center gap-2">
          <Link
            href={seatPath(seat.name)}
            prefetch={false}
            className="truncate font-semibold hover:underline"
          >
            {seat.name}
          </Link>
          {seat.benched ? <BenchedBadge /> : <ConnectStep seat={seat} />}
        </div>
        <span className="truncate text-muted text-xs">{describeAgent(seat)}</span>
        {reasons.length > 0 && (
          <span className={clsx("absolute inset-y-2 left-0 w-0.75 rounded-r", TONE_SOLID[urgencyOf(seat)])}>
            <span className="sr-only">Needs attention.</span>
          </span>
        )}
      </th>
      <td className="min-w-0">
        <PresenceFact seat={seat} />
      </td>
      <td className="min-w-0">
        <HealthFact seat={seat} />
      </td>
      <td className="min-w-0 xl:pr-1">
        <ContextFact seat={seat} />
      </td>
      <td className="min-w-0">
        <Lane seat={seat} />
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
