import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PausedNotice } from "@/components/wake/pause";
import { TeamLimits } from "@/components/wake/team-limits";
import { WakeTable } from "@/components/wake/wake-table";

export const metadata: Metadata = { title: "Wakes" };

export default function WakesPage(): ReactNode {
  return (
    <>
      <PausedNotice />
      <TeamLimits />
      <WakeTable />
    </>
  );
}
