import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Machines } from "@/components/machines/machines";

export const metadata: Metadata = { title: "Machines" };

export default function MachinesPage(): ReactNode {
  return <Machines />;
}
