"use client";

import { Settings2 } from "lucide-react";
import { useParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { SeatActions } from "@/components/actions/seat-actions";
import { useMe } from "@/components/data/me";
import { PostsNotice } from "@/components/github/posts-notice";
import { SeatLanes } from "@/components/lanes/seat-lanes";
import { Button } from "@/components/ui/button";
import { Facts } from "@/components/ui/facts";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { BenchedBadge } from "@/components/wake/bench";
import { ContextFact, HealthFact, LedgerFact, MailFact, PresenceFact } from "./facts";
import { HooksNotice } from "./hooks-notice";
import { Lane } from "./lane";
import { describeAgent } from "./looks";
import { useSeat } from "./seat-context";
import { SeatSettingsDialog } from "./settings-dialog";
import { SEAT_TABS } from "./tabs";

export function SeatHeader(): ReactNode {
  const seat = useSeat();
  const { isAdmin } = useMe();
  const [settingsOpen, setSettingsOpen] = useState(false);
  // As in the address, which may hold the seat's id or a former name.
  const base = `/seats/${useParams<{ name: string }>().name}`;
  const counts: Record<string, number> = { "/mail": seat.unread, "/actions": seat.openActions.length };
  return (
    <>
      <PageHeader
        title={seat.name}
        summary={
          <span title={seat.dir ?? undefined}>
            {describeAgent(seat)} · {seat.project.name} · {seat.host} {seat.benched && <BenchedBadge />}
          </span>
        }
        actions={
          <>
            <SeatActions seat={seat} />
            {isAdmin && (
              <Button
                icon={Settings2}
                aria-label="Seat settings"
                title="Seat settings"
                onClick={() => setSettingsOpen(true)}
              />
            )}
          </>
        }
      />
      <Facts
        className="md:grid-cols-3 xl:grid-cols-[0.7fr_1.5fr_1.1fr_1.5fr_0.9fr_0.8fr]"
        facts={{
          Presence: <PresenceFact seat={seat} />,
          Health: <HealthFact seat={seat} />,
          Context: <ContextFact seat={seat} />,
          Lane: <Lane seat={seat} />,
          "Last ledger": <LedgerFact seat={seat} />,
          "Mail and wake": <MailFact seat={seat} />,
        }}
      />
      <SeatLanes seat={seat} />
      <HooksNotice seat={seat} />
      <PostsNotice seat={seat.name} className="mt-3" />
      <div className="mt-2">
        <Tabs
          label="Seat"
          tabs={SEAT_TABS.map(({ path, label }) => ({ href: base + path, label, count: counts[path] }))}
        />
      </div>
      {settingsOpen && <SeatSettingsDialog seat={seat} onClose={() => setSettingsOpen(false)} />}
    </>
  );
}
