"use client";

import clsx from "clsx";
import { Inbox } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useMe } from "@/components/data/me";
import { usePagedApi } from "@/components/data/use-api";
import { useSeat } from "@/components/seat/seat-context";
import { Card } from "@/components/ui/card";
import { Rows } from "@/components/ui/rows";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import type { MailView } from "@/lib/mail/views";
import { Compose } from "./compose";
import { Message } from "./message";

const BOXES = { inbox: "Inbox", sent: "Sent" };

export function Mailbox(): ReactNode {
  const seat = useSeat();
  const { mayAct } = useMe();
  const [box, setBox] = useState<keyof typeof BOXES>("inbox");
  const list = usePagedApi<MailView>(`/seats/${seat.id}/mail?box=${box}`, "messages", {
    topics: ["mail"],
    seatId: seat.id,
  });
  const empty = (
    <EmptyState icon={Inbox} title={box === "inbox" ? "No mail has arrived" : "It has sent no mail"} />
  );
  return (
    <div className={clsx("grid items-start gap-3", mayAct && "lg:grid-cols-[minmax(0,1fr)_26rem]")}>
      <Card
        flush
        title="Mailbox"
        description="Opening a message here does not mark it read."
        actions={<Segmented label="Box" value={box} options={BOXES} onChange={setBox} />}
      >
        <Rows list={list} empty={empty}>
          {(message) => <Message message={message} sent={box === "sent"} />}
        </Rows>
      </Card>
      {mayAct && <Compose seat={seat} />}
    </div>
  );
}
