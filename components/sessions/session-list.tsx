"use client";

import { Archive } from "lucide-react";
import type { ReactNode } from "react";
import { withQuery } from "@/components/data/api";
import { usePagedApi } from "@/components/data/use-api";
import { Card } from "@/components/ui/card";
import { Rows } from "@/components/ui/rows";
import { EmptyState } from "@/components/ui/states";
import type { SessionView } from "@/lib/sessions/views";
import { SessionRow } from "./session-row";

/** One seat's sessions, or the whole team's. */
export function SessionList({ seatId }: { seatId?: string }): ReactNode {
  const list = usePagedApi<SessionView>(withQuery("/sessions", { seat: seatId }), "sessions", {
    topics: ["seat", "transcript"],
    seatId,
  });
  const empty = (
    <EmptyState icon={Archive} title="No sessions yet">
      Each transcript that is watched or imported is kept here, even after its harness deletes it.
    </EmptyState>
  );
  return (
    <Card flush>
      <Rows list={list} empty={empty}>
        {(session) => <SessionRow session={session} withSeat={!seatId} />}
      </Rows>
    </Card>
  );
}
