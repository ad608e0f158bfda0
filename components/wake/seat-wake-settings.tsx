"use client";

import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field, Select } from "@/components/ui/field";
import { WAKE_ROUTES } from "@/lib/wake/routes";
import type { SeatWakeView } from "@/lib/wake/views";
import { ROUTE_NAMES } from "./looks";
import { useSeatWakeChange } from "./use-wake";
import { Webhook } from "./webhook";

type Props = { seatId: string; wake: SeatWakeView };

function Bench({ seatId, wake: { benched } }: Props): ReactNode {
  const { mayAct } = useMe();
  const change = useSeatWakeChange(seatId);
  return (
    <div className="flex items-center justify-between gap-4">
      <div className="min-w-0">
        <p className="font-medium">{benched ? "This seat is benched" : "Bench"}</p>
        <p className="text-muted text-xs">
          A benched seat keeps its mail, but is not woken for new work. {!mayAct && "An operator sets this."}
        </p>
        {change.error && (
          <p role="alert" className="text-red text-xs">
            {change.error.message}
          </p>
        )}
      </div>
      {mayAct && (
        <Button onClick={(event) => event.detail < 2 && change.mutate({ benched: !benched })}>
          {benched ? "Unbench" : "Bench seat"}
        </Button>
      )}
    </div>
  );
}

function RouteChoice({ seatId, wake }: Props): ReactNode {
  const { isAdmin } = useMe();
  const change = useSeatWakeChange(seatId);
  const order = wake.possibleRoutes.map((route) => ROUTE_NAMES[route].name).join(", ");
  const offered = WAKE_ROUTES.filter((route) => wake.possibleRoutes.includes(route) || route === wake.choice);
  return (
    <Field
      label="Route"
      hint={`Automatic takes the first that reaches the agent: ${order}.${isAdmin ? "" : " An admin sets this."}`}
      error={change.error?.message}
    >
      <Select
        value={change.isPending ? change.variables.route : wake.choice}
        disabled={!isAdmin}
        onChange={(event) => change.mutate({ route: event.target.value as SeatWakeView["choice"] })}
      >
        <option value="auto">Automatic</option>
        {offered.map((route) => (
          <option key={route} value={route}>
            {ROUTE_NAMES[route].name} only{wake.routes.includes(route) ? "" : " (does not reach it now)"}
          </option>
        ))}
        <option value="off">Off: never wake it</option>
      </Select>
    </Field>
  );
}

export function SeatWakeSettings(props: Props): ReactNode {
  return (
    <Card flush title="Wake settings">
      <div className="divide-y *:p-4">
        <Bench {...props} />
        <RouteChoice {...props} />
        <Webhook {...props} />
      </div>
    </Card>
  );
}
