import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TeamThresholds } from "@/components/health/team-thresholds";

export const metadata: Metadata = { title: "Thresholds" };

export default function ThresholdsPage(): ReactNode {
  return <TeamThresholds />;
}
