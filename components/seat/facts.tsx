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
import type { SeatView } from "@/lib/seats/views";
import { PRESENCE_LOOKS, seatPath } from "./looks";

// Each fact takes two lines, on the roster and at the head of a seat's page alike.
type Props = { seat: SeatView };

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

export function ContextFact({ seat: { health } }: Props): ReactNode {
  const calm = health.level === "green" || health.tooLittleEvidence;
  return (
    <div className="flex min-w-0 max-w-56 items-center gap-2.5">
      <Gauge
        context={health.context}
        tone={health.past ? "neutral" : calm ? "accent" : levelLook(health.level).tone}
      />
      <Sparkline sizes={health.sparkline} limit={health.context?.limit ?? null} />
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

export function MailFact({ seat }: Props): ReactNode {
  const { name, unread } = seat;
  return (
    <div className="grid min-w-0">
      <Link
        href={seatPath(name, "/mail")}
        prefetch={false}
        className={`flex min-w-0 hover:underline ${unread > 0 ? "font-medium text-accent" : "text-muted"}`}
      >
        <StateText
          look={{ icon: Mail, tone: unread > 0 ? "accent" : "neutral", label: `${unread} unread` }}
        />
      </Link>
      <WakePopover seat={seat} />
    </div>
  );
}
