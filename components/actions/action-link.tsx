"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { seatPath } from "@/components/seat/looks";
import type { ActionView } from "@/lib/actions/views";

/** Leads to what the action carried or brought back. */
export function ActionLink({ action, onFollow }: { action: ActionView; onFollow?(): void }): ReactNode {
  const { mayRead } = useMe();
  const { seat, checkpointId, recoveryId } = action;
  if (!mayRead || !(checkpointId || recoveryId)) return null;
  return (
    <Link
      href={seatPath(seat, checkpointId ? `/actions?checkpoint=${checkpointId}` : "/ledgers")}
      prefetch={false}
      scroll={!checkpointId}
      onClick={onFollow}
      className="link whitespace-nowrap"
    >
      {checkpointId ? "Open the checkpoint" : "Open ledgers"}
    </Link>
  );
}
