import clsx from "clsx";
import { Mail } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Advice } from "@/components/actions/advice";
import { Gauge } from "@/components/health/gauge";
import { levelLook } from "@/components/health/looks";
import { Sparkline } from "@/components/health/sparkline";
import { CONFIDENCE_LOOKS } from "@/components/recovery/looks";
import { StateBadge, StateText } from "@/components/ui/badge";
import { capitalise } from "@/components/ui/format";
import { Ago } from "@/components/ui/time";
import { WakePopover } from "@/components/wake/wake-popover";
import { describeForecast, describeMinutes, describeTurns } from "@/lib/health/forecast-text";
import type { SeatView } from "@/lib/seats/views";
import { PRESENCE_LOOKS, seatPath } from "./looks";

// Each fact takes two lines, on the roster and at the head of a seat's page alike.
type Props = { seat: SeatView };

const briefly = (span: string): string => span.replace("up to ", "≤ ");

export function PresenceFact({ seat }: Props): ReactNode {
  return (
    <div className="grid min-w-0">
      <StateText look={PRESENCE_LOOKS[seat.presence]} />
      {seat.lastActivityAt && (
        <p className="truncate text-muted text-xs">
          <Ago at={seat.lastActivityAt} />
          {seat.liveSessions > 1 && (
            <span title={`${seat.liveSessions} live sessions`}> · {seat.liveSessions} live</span>
          )}
        </p>
      )}
    </div>
  );
}

export function HealthFact({ seat }: Props): ReactNode {
  const { health } = seat;
  return (
    <div className="grid min-w-0">
      <p className="flex min-w-0 flex-wrap items-center gap-x-2 gap-y-1">
        <StateBadge look={levelLook(health.level, health.past)} />
        <Advice seat={seat} />
      </p>
      <p className="line-clamp-2 text-muted text-xs" title={health.reason}>
        {capitalise(health.reason)}
      </p>
    </div>
  );
}

/** Where there is no room for both, the forecast takes the sparkline's place. */
export function ContextFact({ seat: { health } }: Props): ReactNode {
  const { forecast } = health;
  const calm = health.level === "green" || health.tooLittleEvidence;
  return (
    <div className="@container flex min-w-0 max-w-60 items-center gap-2">
      <Gauge
        context={health.context}
        tone={health.past ? "neutral" : calm ? "accent" : levelLook(health.level).tone}
      />
      <span className={clsx("flex w-17 shrink-0 @min-[13rem]:w-12", forecast && "@max-[13rem]:hidden")}>
        <Sparkline sizes={health.sparkline} limit={health.context?.limit ?? null} />
      </span>
      <p
        title={describeForecast(forecast)}
        className={clsx("w-17 shrink-0 text-muted text-xs", !forecast && "@max-[13rem]:hidden")}
      >
        <span className="sr-only">{describeForecast(forecast)}</span>
        {forecast && (
          <span aria-hidden className="grid *:truncate">
            <span>{briefly(describeTurns(forecast.turns))}</span>
            <span>{forecast.minutes ? briefly(describeMinutes(forecast.minutes)) : "left"}</span>
          </span>
        )}
      </p>
    </div>
  );
}

export function LedgerFact({ seat: { name, lastLedger } }: Props): ReactNode {
  if (!lastLedger) return <p className="text-muted">No ledger</p>;
  return (
    <Link href={seatPath(name, "/ledgers")} prefetch={false} className="group grid min-w-0">
      <span className="flex min-w-0 group-hover:underline">
        <StateText look={CONFIDENCE_LOOKS[lastLedger.confidence]} />
      </span>
      <span className="truncate text-muted text-xs">
        <Ago short at={lastLedger.at} /> · {lastLedger.state}
      </span>
    </Link>
  );
}

/** `dense` is for a column whose head says what the number is. */
export function UnreadFact({ seat: { name, unread }, dense }: Props & { dense?: boolean }): ReactNode {
  return (
    <Link
      href={seatPath(name, "/mail")}
      prefetch={false}
      title={dense ? `${unread} unread` : undefined}
      className={clsx(
        "flex w-fit items-center gap-1.5 whitespace-nowrap hover:underline",
        unread > 0 ? "font-medium text-accent" : "text-muted",
      )}
    >
      <Mail aria-hidden className="size-3.5 shrink-0" />
      <span>
        {dense && unread > 99 ? "99+" : unread} <span className={clsx(dense && "sr-only")}>unread</span>
      </span>
    </Link>
  );
}

/** The gap keeps the two far enough apart for a finger. */
export function MailFact({ seat }: Props): ReactNode {
  return (
    <div className="grid min-w-0 gap-1.5">
      <UnreadFact seat={seat} />
      <WakePopover seat={seat} />
    </div>
  );
}
