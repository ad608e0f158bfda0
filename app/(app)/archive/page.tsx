import { MessagesSquare } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/states";

export const metadata: Metadata = { title: "Archive" };

export default function ArchivePage(): ReactNode {
  return (
    <div className="m-auto">
      <EmptyState icon={MessagesSquare} title="Choose a session">
        Read what an agent was told, what it did, and what each compaction dropped.
      </EmptyState>
    </div>
  );
}
