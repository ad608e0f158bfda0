import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TeamMemory } from "@/components/memory/team-memory";
import { ReadersOnly } from "@/components/shell/readers-only";

export const metadata: Metadata = { title: "Memory" };

export default function MemoryPage(): ReactNode {
  return (
    <ReadersOnly what="memories">
      <TeamMemory />
    </ReadersOnly>
  );
}
