"use client";

import { Plug, Settings2 } from "lucide-react";
import { useParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { SeatActions } from "@/components/actions/seat-actions";
import { useMe } from "@/components/data/me";
import { Button } from "@/components/ui/button";
import { Facts } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { ConnectDialog } from "./connect-dialog";
import { ContextFact, HealthFact, LedgerFact, MailFact, PresenceFact } from "./facts";
import { Lane } from "./lane";
import { describeAgent } from "./looks";
import { useSeat } from "./seat-context";
import { SeatSettingsDialog } from "./settings-dialog";

export function SeatHeader(): ReactNode {
  const seat = useSeat();
  const { isAdmin } = useMe();
  const [open, setOpen] = useState<"settings" | "connect" | null>(null);
  const close = (): void => setOpen(null);
  // As in the address, which may hold the seat's id or a former name.
  const base = `/seats/${useParams<{ name: string }>().name}`;
  return (
    <>
      <PageHeader
        title={seat.name}
        summary={
          <span title={seat.dir ?? undefined}>
            {describeAgent(seat)} · {seat.project.name} · {seat.host}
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
                onClick={() => setOpen("settings")}
              />
            )}
          </>
        }
      />
      <Facts
        className="md:grid-cols-3 xl:grid-cols-[0.7fr_1.5fr_1.1fr_1.5fr_0.9fr_0.7fr]"
        facts={{
          Presence: <PresenceFact seat={seat} />,
          Health: <HealthFact seat={seat} />,
          Context: <ContextFact seat={seat} />,
          Lane: <Lane lane={seat.lane} />,
          "Last ledger": <LedgerFact seat={seat} />,
          Mail: <MailFact seat={seat} />,
        }}
      />
      {!seat.connected && (
        <Notice
          kind="info"
          className="mt-3"
          action={
            isAdmin && (
              <Button size="sm" icon={Plug} onClick={() => setOpen("connect")}>
                Connect it
              </Button>
            )
          }
        >
          This agent has not called Watchbill yet. Its mail and briefs wait until{" "}
          {isAdmin ? "it is connected" : "an admin connects it"} over MCP.
        </Notice>
      )}
      <div className="mt-2">
        <Tabs
          label="Seat"
          tabs={[
            { href: base, label: "Health" },
            { href: `${base}/ledgers`, label: "Ledgers" },
            { href: `${base}/mail`, label: "Mail", count: seat.unread },
            { href: `${base}/memories`, label: "Memories" },
            { href: `${base}/sessions`, label: "Sessions" },
            { href: `${base}/actions`, label: "Actions", count: seat.openActions.length },
          ]}
        />
      </div>
      {open === "settings" && <SeatSettingsDialog seat={seat} onClose={close} />}
      {open === "connect" && <ConnectDialog seat={seat} onClose={close} />}
    </>
  );
}
