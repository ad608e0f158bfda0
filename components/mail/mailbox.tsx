"use client";

import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { useMe } from "@/components/data/me";
import { useSeat } from "@/components/seat/seat-context";
import { Card } from "@/components/ui/card";
import { Segmented } from "@/components/ui/segmented";
import { ComposeToSeat } from "./compose";
import { ThreadList } from "./thread-list";

const BOXES = { all: "All", unread: "Unread", sent: "Sent", tasks: "Tasks" };

export function Mailbox(): ReactNode {
  const seat = useSeat();
  const { mayAct } = useMe();
  const [box, setBox] = useState<keyof typeof BOXES>("all");
  return (
    <div
      className={clsx("grid grid-cols-1 items-start gap-3", mayAct && "lg:grid-cols-[minmax(0,1fr)_26rem]")}
    >
      <Card
        flush
        title="Mailbox"
        description="Opening a thread does not mark it read for the agent."
        actions={<Segmented label="Show" value={box} options={BOXES} onChange={setBox} />}
      >
        <ThreadList place={{ of: seat.name, box, thread: null }} />
      </Card>
      {mayAct && (
        <Card title={`Write to ${seat.name}`}>
          <ComposeToSeat key={seat.id} seat={seat} />
        </Card>
      )}
    </div>
  );
}
