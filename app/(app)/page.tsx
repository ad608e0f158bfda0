import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Team } from "@/components/team/team";

export const metadata: Metadata = { title: "Team" };

export default function TeamPage(): ReactNode {
  return <Team />;
}
