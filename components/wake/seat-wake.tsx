"use client";

import { BellRing } from "lucide-react";
import type { ReactNode } from "react";
import { wroteLately } from "@/components/data/own-writes";
import { useSeat } from "@/components/seat/seat-context";
import { StateBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { WithCode } from "@/components/ui/code";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Steady } from "@/components/ui/steady";
import { Ago } from "@/components/ui/time";
import type { SeatWakeView } from "@/lib/wake/views";
import { ATTEMPT_LOOKS, ROUTE_NAMES, WAKE_LOOKS } from "./looks";
import { PausedNotice } from "./pause";
import { SeatWakeSettings } from "./seat-wake-settings";
import { TestWake } from "./test-wake";
import { useSeatWake } from "./use-wake";
import { BudgetUse, WakeFacts, WakeReason } from "./wake-facts";

function Attempts({ attempts }: Pick<SeatWakeView, "attempts">): ReactNode {
  if (attempts.length === 0) {
    return (
      <EmptyState icon={BellRing} title="No wake has been tried">
        An idle agent is woken when mail or an action is waiting for it.
      </EmptyState>
    );
  }
  return (
    <Steady items={attempts} expected={wroteLately}>
      {(rows) => (
        <ul className="divide-y">
          {rows.map(({ id, route, state, detail, at }) => (
            <li
              key={id}
              className="grid grid-cols-[5.5rem_minmax(0,1fr)_auto] items-start gap-x-3 px-4 py-2.5"
            >
              <span className="flex">
                <StateBadge look={ATTEMPT_LOOKS[state]} />
              </span>
              <span>{ROUTE_NAMES[route].name}</span>
              <span className="text-muted text-xs tabular-nums leading-5">
                <Ago at={at} />
              </span>
              {detail && (
                <span className="col-span-2 col-start-2 text-muted text-xs wrap-anywhere">
                  <WithCode text={detail} />
                </span>
              )}
            </li>
          ))}
        </ul>
      )}
    </Steady>
  );
}

export function SeatWake(): ReactNode {
  const seat = useSeat();
  return (
    <Loaded query={useSeatWake(seat.id)}>
      {(wake) => (
        <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-2">
          <div className="col-span-full empty:hidden">
            <PausedNotice />
          </div>
          <div className="grid grid-cols-1 gap-3">
            <Card title="Wake" actions={<TestWake seat={seat} />}>
              <div className="mb-4 flex items-start gap-2.5 max-sm:flex-col">
                <StateBadge look={WAKE_LOOKS[wake.state]} />
                <WakeReason wake={wake} />
              </div>
              <WakeFacts wake={wake} budget={<BudgetUse {...wake.budget} />} />
            </Card>
            <Card flush title="Recent attempts">
              <Attempts attempts={wake.attempts} />
            </Card>
          </div>
          <SeatWakeSettings seatId={seat.id} wake={wake} />
        </div>
      )}
    </Loaded>
  );
}
