"use client";

import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { titleOf } from "@/components/actions/looks";
import { useMe } from "@/components/data/me";
import { levelLook } from "@/components/health/looks";
import { ConnectStep } from "@/components/seat/connect-step";
import { describeAgent, PRESENCE_LOOKS, seatPath } from "@/components/seat/looks";
import { Checkbox } from "@/components/ui/checkbox";
import { TONE_SOLID, type Tone } from "@/components/ui/tone";
import { BenchedBadge } from "@/components/wake/bench";
import type { ActionView } from "@/lib/actions/views";
import { plural } from "@/lib/core/text";
import { needsAttention } from "@/lib/seats/attention";
import { laneLabel } from "@/lib/seats/lane-label";
import type { SeatView } from "@/lib/seats/views";
import type { Selection } from "./use-selection";

// What a row and a card have in common.
export interface SeatProps {
  seat: SeatView;
  selected: boolean;
  atTop: boolean;
  select: Selection["select"];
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

export function SeatName({ seat, selected, select }: SeatProps): ReactNode {
  const { reasons } = seat.attention;
  return (
    <div className="flex min-w-0 items-center gap-2.5">
      {useMe().mayAct && (
        <Checkbox
          data-select
          aria-label={`Select ${seat.name}`}
          checked={selected}
          onChange={({ target }) => select([seat.id], target.checked)}
        />
      )}
      <div className="grid min-w-0" title={[seat.name, ...reasons].join("\n")}>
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
      </div>
      {needsAttention(seat) && (
        <span className={clsx("absolute inset-y-2 left-0 w-0.75 rounded-r", TONE_SOLID[urgencyOf(seat)])}>
          <span className="sr-only">Needs attention.</span>
        </span>
      )}
    </div>
  );
}

/** What stands for the rest of a row or card that is far from the screen, for a screen reader or a search of the page. */
export function outlineOf({ presence, health, lane, attention }: SeatView): string {
  const facts = [
    PRESENCE_LOOKS[presence].label,
    levelLook(health.level, health.past).label,
    lane && laneLabel(lane),
  ];
  return [...facts, lane?.github?.title, ...attention.reasons].filter(Boolean).join(" · ");
}

function describeAction(action: ActionView): string {
  return `${action.kind === "recover" ? "Brief" : titleOf(action)} ${action.state}`;
}

export function UnderWay({ seat }: { seat: SeatView }): ReactNode {
  const text = seat.openActions.map(describeAction).join(" · ");
  if (!text) return null;
  return (
    <Link
      href={seatPath(seat.name, "/actions")}
      prefetch={false}
      title={text}
      className="min-w-0 max-w-full truncate text-muted text-xs hover:underline"
    >
      {text}
    </Link>
  );
}

interface SelectAllProps {
  seats: readonly SeatView[];
  label: string;
  selection: Selection;
}

export function SelectAll({ seats, label, selection }: SelectAllProps): ReactNode {
  if (!useMe().mayAct) return null;
  const ids = seats.map(({ id }) => id);
  const count = ids.filter((id) => selection.ids.has(id)).length;
  return (
    <Checkbox
      aria-label={label}
      checked={count > 0 && count === ids.length}
      mixed={count > 0 && count < ids.length}
      onChange={({ target }) => selection.select(ids, target.checked)}
    />
  );
}

export function GroupName({
  name,
  seats,
  selection,
}: Omit<SelectAllProps, "label"> & { name: string }): ReactNode {
  const needing = seats.filter(needsAttention).length;
  return (
    <span className="flex min-w-0 items-center gap-2.5">
      <SelectAll seats={seats} label={`Select the seats of ${name}`} selection={selection} />
      <span className="truncate font-semibold" title={name}>
        {name}
      </span>
      <span className="shrink-0 font-normal text-muted text-xs">
        {plural(seats.length, "seat")}
        {needing > 0 && ` · ${needing} ${needing === 1 ? "needs" : "need"} attention`}
      </span>
    </span>
  );
}
