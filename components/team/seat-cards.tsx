"use client";

import clsx from "clsx";
import { memo, type ReactNode } from "react";
import { SeatActions } from "@/components/actions/seat-actions";
import { ContextFact, HealthFact, LedgerFact, MailFact, PresenceFact } from "@/components/seat/facts";
import { Lane } from "@/components/seat/lane";
import type { SeatView } from "@/lib/seats/views";
import { repositoryOf } from "./facets";
import type { RosterProps } from "./roster";
import { GroupName, outlineOf, SeatName, type SeatProps, UnderWay } from "./seat-parts";
import { useNearScreen } from "./use-near-screen";
import { AT_TOP } from "./view";

function CardBody({ seat }: { seat: SeatView }): ReactNode {
  return (
    <>
      <div className="grid flex-1 grid-cols-2 content-start items-start gap-3 px-4 py-3">
        <div className="col-span-2">
          <HealthFact seat={seat} />
        </div>
        <div className="col-span-2 *:max-w-none">
          <ContextFact seat={seat} />
        </div>
        <div className="col-span-2 min-h-9">
          <Lane seat={seat} />
        </div>
        <LedgerFact seat={seat} />
        <MailFact seat={seat} />
      </div>
      <div className="flex items-center justify-between gap-3 border-t px-4 py-2">
        {seat.openActions.length > 0 ? (
          <UnderWay seat={seat} />
        ) : (
          <span className="truncate text-muted text-xs" title={repositoryOf(seat)}>
            {repositoryOf(seat)}
          </span>
        )}
        <SeatActions seat={seat} size="sm" />
      </div>
    </>
  );
}

const SeatCard = memo(function SeatCard(props: SeatProps): ReactNode {
  const { seat, selected, atTop } = props;
  const { whole, props: watched } = useNearScreen(atTop);
  return (
    <li
      {...watched}
      data-row
      className={clsx(
        "relative flex min-w-0 flex-col rounded-lg border bg-surface",
        selected ? "border-accent ring-1 ring-accent" : "has-focus-visible:border-line-strong",
      )}
    >
      <div className="relative grid grid-cols-[minmax(0,1fr)_auto] items-center gap-3 border-b px-4 py-2.5">
        <SeatName {...props} />
        <PresenceFact seat={seat} />
      </div>
      {whole ? <CardBody seat={seat} /> : <p className="min-h-56 px-4 py-3 text-muted">{outlineOf(seat)}</p>}
    </li>
  );
});

export function SeatCards({ groups, selection }: RosterProps): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-5">
      {groups.map(({ name, seats, drawn, above }) => (
        <div key={name}>
          {name !== null && (
            <h2 className="mb-2 px-4.25 pt-1">
              <GroupName name={name} seats={seats} selection={selection} />
            </h2>
          )}
          <ul
            aria-label={name ?? "Seats"}
            className="grid grid-cols-[repeat(auto-fill,minmax(min(21rem,100%),1fr))] gap-3"
          >
            {drawn.map((seat, place) => (
              <SeatCard
                key={seat.id}
                seat={seat}
                atTop={above + place < AT_TOP}
                selected={selection.ids.has(seat.id)}
                select={selection.select}
              />
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}
