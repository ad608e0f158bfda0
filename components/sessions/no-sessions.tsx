import { Archive } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/states";

export function NoSessions(): ReactNode {
  return (
    <EmptyState icon={Archive} title="No sessions yet">
      Each transcript that is watched, imported or dropped on this page is kept here, even after its harness
      deletes it.
    </EmptyState>
  );
}
