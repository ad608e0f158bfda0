import clsx from "clsx";
import type { ReactNode } from "react";
import { WithCode } from "@/components/ui/code";
import { Ago } from "@/components/ui/time";
import type { WakeView } from "@/lib/wake/views";
import { ROUTE_NAMES } from "./looks";

type Props = { wake: WakeView };

export function WakeReason({ wake: { reason, fix } }: Props): ReactNode {
  return (
    <div className="grid min-w-0 gap-0.5 wrap-anywhere">
      <p>
        <WithCode text={reason} />
      </p>
      {fix && (
        <p className="text-muted">
          <WithCode text={fix} />
        </p>
      )}
    </div>
  );
}

export function RouteName({ wake: { route } }: Props): ReactNode {
  return route ? ROUTE_NAMES[route].name : <span className="text-muted">No route</span>;
}

export function LastDelivery({ wake: { route, lastDelivery } }: Props): ReactNode {
  if (!lastDelivery) return <span className="text-muted">Never woken</span>;
  return (
    <>
      <Ago at={lastDelivery.at} />
      {lastDelivery.route !== route && (
        <span className="text-muted"> · {ROUTE_NAMES[lastDelivery.route].name}</span>
      )}
    </>
  );
}

export function WakeFacts({ wake, budget }: Props & { budget?: ReactNode }): ReactNode {
  const facts = Object.entries({
    Route: <RouteName wake={wake} />,
    "Last delivery": <LastDelivery wake={wake} />,
    ...(budget ? { "Budget, last hour": budget } : {}),
  });
  return (
    <dl className={clsx("grid grid-cols-2 gap-x-4 gap-y-3", budget && "sm:grid-cols-3")}>
      {facts.map(([name, value]) => (
        <div key={name} className="min-w-0">
          <dt className="mb-0.5 text-muted text-xs">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function BudgetUse({ used, limit }: { used: number; limit: number }): ReactNode {
  return (
    <span className="flex items-center gap-2 whitespace-nowrap tabular-nums">
      {used} of {limit}
      <span aria-hidden className="h-1.5 w-16 overflow-clip rounded-full bg-line">
        <span
          className={clsx("block h-full", used < limit ? "bg-accent" : "bg-yellow-solid")}
          style={{ width: `${Math.min(100, (100 * used) / limit)}%` }}
        />
      </span>
    </span>
  );
}
