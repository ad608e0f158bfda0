"use client";

import clsx from "clsx";
import { SearchX, Users } from "lucide-react";
import type { ReactNode } from "react";
import { useTypedField } from "@/components/data/use-typed-field";
import { SeatLink } from "@/components/seat/seat-link";
import { useRoster } from "@/components/team/use-roster";
import { StateBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Steady } from "@/components/ui/steady";
import { HeadRow, STICKY_HEAD } from "@/components/ui/table-head";
import { hasWords } from "@/lib/core/words";
import type { SeatView } from "@/lib/seats/views";
import { BenchedBadge } from "./bench";
import { WAKE_LOOKS } from "./looks";
import { TestWake } from "./test-wake";
import { LastDelivery, RouteName, WakeReason } from "./wake-facts";

const GRID = "grid gap-x-4 px-4 lg:grid-cols-[9.5rem_5rem_5.5rem_minmax(0,1fr)_5.5rem_6rem]";
const COLUMNS = ["Seat", "State", "Route", "Reason", "Last delivery"];
const STATE_ORDER = ["failing", "suppressed", "pending", "armed", "off"];

function byNeed(a: SeatView, b: SeatView): number {
  return (
    STATE_ORDER.indexOf(a.wake.state) - STATE_ORDER.indexOf(b.wake.state) || a.name.localeCompare(b.name)
  );
}

function Row({ seat }: { seat: SeatView }): ReactNode {
  const { name, wake, benched } = seat;
  return (
    <tr className={clsx(GRID, "grid-cols-[minmax(0,1fr)_auto] items-center gap-y-1.5 py-2.5")}>
      <th scope="row" className="flex min-w-0 flex-wrap items-center gap-x-2 text-left">
        <SeatLink name={name} tab="/wake" />
        {benched && <BenchedBadge />}
      </th>
      <td className="flex max-lg:justify-end">
        <StateBadge look={WAKE_LOOKS[wake.state]} />
      </td>
      <td className="max-lg:col-span-2">
        <RouteName wake={wake} />
      </td>
      <td className="text-xs max-lg:col-span-2">
        {/* Seats that are off mostly share one remedy, which their test button gives. */}
        <WakeReason wake={wake.state === "off" ? { ...wake, fix: null } : wake} />
      </td>
      <td>
        {wake.lastDelivery && <span className="lg:hidden">Last woken </span>}
        <LastDelivery wake={wake} />
      </td>
      <td className="flex justify-end">
        <TestWake seat={seat} />
      </td>
    </tr>
  );
}

function Routes({ seats, filter }: { seats: readonly SeatView[]; filter: string }): ReactNode {
  const found = seats.filter(({ name, wake }) => hasWords(`${name} ${wake.state}`, filter));
  return (
    <Steady items={found.sort(byNeed)} among={seats} view={filter}>
      {(rows) =>
        rows.length === 0 ? (
          <EmptyState icon={SearchX} title="No seat matches">
            Try part of its name, or a state such as “failing”.
          </EmptyState>
        ) : (
          <table aria-label="Wake routes" className="block">
            <thead className={clsx(STICKY_HEAD, "block max-lg:sr-only")}>
              <HeadRow columns={COLUMNS} buttons="Test" className={GRID} />
            </thead>
            <tbody className="block divide-y">
              {rows.map((seat) => (
                <Row key={seat.id} seat={seat} />
              ))}
            </tbody>
          </table>
        )
      }
    </Steady>
  );
}

export function WakeTable(): ReactNode {
  const roster = useRoster();
  const { typed, settled, type } = useTypedField("q");
  const filter = (
    <Input
      type="search"
      aria-label="Filter seats"
      placeholder="Filter seats"
      value={typed}
      onChange={({ target }) => type(target.value)}
      className="sm:w-56"
    />
  );
  return (
    <Card flush title="Wake routes" actions={filter}>
      <Loaded query={roster}>
        {(seats) =>
          seats.length === 0 ? (
            <EmptyState icon={Users} title="No agents yet">
              Each seat is listed here, with the route by which it is woken.
            </EmptyState>
          ) : (
            <Routes seats={seats} filter={settled} />
          )
        }
      </Loaded>
    </Card>
  );
}
