"use client";

import type { ReactNode } from "react";
import { useSeat } from "@/components/seat/seat-context";
import { Card } from "@/components/ui/card";
import { Rows } from "@/components/ui/rows";
import { NoSessions } from "./no-sessions";
import { SessionRow } from "./session-row";
import { useSessions } from "./use-sessions";

export function SeatSessions(): ReactNode {
  const { id } = useSeat();
  return (
    <Card flush>
      <Rows list={useSessions({ seat: id }, id)} empty={<NoSessions />}>
        {(session) => <SessionRow session={session} />}
      </Rows>
    </Card>
  );
}
