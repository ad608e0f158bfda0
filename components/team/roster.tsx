import clsx from "clsx";
import type { ReactNode } from "react";
import type { SeatView } from "@/lib/seats/views";
import { ROSTER_GRID, RosterRow } from "./roster-row";

const COLUMNS = ["Seat", "Presence", "Health", "Context", "Lane", "Last ledger", "Mail and wake"];

export function Roster({ seats }: { seats: SeatView[] }): ReactNode {
  return (
    <table aria-label="Seats" className="block">
      <thead className="block max-xl:sr-only">
        <tr
          className={clsx(
            ROSTER_GRID,
            "h-7 items-center border-b text-left text-muted text-xs *:font-medium",
          )}
        >
          {COLUMNS.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
          <th scope="col">
            <span className="sr-only">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody className="block divide-y">
        {seats.map((seat) => (
          <RosterRow key={seat.id} seat={seat} />
        ))}
      </tbody>
    </table>
  );
}
