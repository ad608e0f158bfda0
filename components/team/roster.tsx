import clsx from "clsx";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { STICKY_HEAD } from "@/components/ui/table-head";
import { ROSTER_GRID, RosterRow } from "./roster-row";
import { GroupName, SelectAll } from "./seat-parts";
import type { Selection } from "./use-selection";
import { AT_TOP, type Group } from "./view";

const COLUMNS = ["Presence", "Health", "Context", "Lane", "Last ledger", "Mail", "Wake"];

export interface RosterProps {
  groups: readonly Group[];
  selection: Selection;
}

export function Roster({ groups, selection }: RosterProps): ReactNode {
  return (
    <Card flush>
      <table aria-label="Seats" className="block divide-y">
        <thead className={clsx(STICKY_HEAD, "block")}>
          <tr className={clsx(ROSTER_GRID, "h-7 items-center text-left text-muted text-xs *:font-medium")}>
            <th scope="col" className="flex items-center gap-2.5">
              <SelectAll
                seats={groups.flatMap(({ seats }) => seats)}
                label="Select all"
                selection={selection}
              />
              Seat
            </th>
            {COLUMNS.map((column) => (
              <th key={column} scope="col" className="flex justify-between max-xl:sr-only">
                {column} {column === "Context" && <span className="w-17">Forecast</span>}
              </th>
            ))}
            <th scope="col" className="sr-only">
              Actions
            </th>
          </tr>
        </thead>
        {groups.map(({ name, seats, drawn, above }) => (
          <tbody key={name} className="block divide-y">
            {name !== null && (
              <tr className="flex h-8 items-center bg-subtle px-4">
                <th scope="rowgroup" colSpan={COLUMNS.length + 2} className="min-w-0">
                  <GroupName name={name} seats={seats} selection={selection} />
                </th>
              </tr>
            )}
            {drawn.map((seat, place) => (
              <RosterRow
                key={seat.id}
                seat={seat}
                atTop={above + place < AT_TOP}
                selected={selection.ids.has(seat.id)}
                select={selection.select}
              />
            ))}
          </tbody>
        ))}
      </table>
    </Card>
  );
}
