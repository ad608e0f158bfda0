"use client";

import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { usePagedApi } from "@/components/data/use-api";
import { useSeat } from "@/components/seat/seat-context";
import { StateBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Rows } from "@/components/ui/rows";
import { EmptyState } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import { reveal, useLinked } from "@/components/ui/use-linked";
import type { RecoveryView } from "@/lib/recovery/views";
import { CHECK_TITLES, CONFIDENCE_LOOKS, originOf } from "./looks";
import { Recovery } from "./recovery";

function Headline({ recovery }: { recovery: RecoveryView }): ReactNode {
  const unsettled = recovery.checks.filter(({ status }) => status === "failed" || status === "skipped");
  return (
    <>
      <StateBadge look={CONFIDENCE_LOOKS[recovery.confidence]} />
      <span className="min-w-0 flex-1 truncate">
        {unsettled.length > 0 && `${unsettled.map(({ key }) => CHECK_TITLES[key]).join(", ")} not settled. `}
        <span className="text-muted">{originOf(recovery)}</span>
      </span>
      <span className="text-muted text-xs">
        <Ago at={recovery.at} />
      </span>
    </>
  );
}

export function Ledgers(): ReactNode {
  const seat = useSeat();
  const list = usePagedApi<RecoveryView>(`/seats/${seat.id}/recoveries`, "recoveries", {
    topics: ["recovery"],
    seatId: seat.id,
  });
  const linked = useLinked("recovery", list);
  const empty = (
    <EmptyState icon={ScrollText} title="No recovery yet">
      Each recovery leaves a ledger here. One runs after a connected agent is compacted or resumed, when an
      operator presses Recover, or when the agent calls recover_context.
    </EmptyState>
  );
  return (
    <Card flush>
      <Rows list={list} empty={empty}>
        {(recovery, index) => (
          <div ref={recovery.id === linked ? reveal : undefined}>
            <Disclosure
              startOpen={linked ? recovery.id === linked : index === 0}
              summary={<Headline recovery={recovery} />}
              summaryClassName={`px-4 py-3 ${recovery.id === linked ? "bg-accent-soft" : "hover:bg-subtle"}`}
            >
              <div className="px-4 pb-3 sm:pl-9.5">
                <Recovery recovery={recovery} />
              </div>
            </Disclosure>
          </div>
        )}
      </Rows>
    </Card>
  );
}
