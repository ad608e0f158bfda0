"use client";

import type { ReactNode } from "react";
import { useSeat } from "@/components/seat/seat-context";
import { SessionList } from "./session-list";

export function SeatSessions(): ReactNode {
  return <SessionList seatId={useSeat().id} />;
}
