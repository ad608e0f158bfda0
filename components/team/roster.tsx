import type { ReactNode } from "react";
import { HeadRow } from "@/components/ui/table-head";
import type { SeatView } from "@/lib/seats/views";
import { ROSTER_GRID, RosterRow } from "./roster-row";

const COLUMNS = ["Seat", "Presence", "Health", "Context", "Lane", "Last ledger", "Mail and wake"];

export function Roster({ seats }: { seats: SeatView[] }): ReactNode {
  return (
    <table aria-label="Seats" className="block">
      <thead className="block max-xl:sr-only">
        <HeadRow columns={COLUMNS} buttons="Actions" className={ROSTER_GRID} />
      </thead>
      <tbody className="block divide-y">
        {seats.map((seat) => (
          <RosterRow key={seat.id} seat={seat} />
        ))}
      </tbody>
    </table>
  );
}
