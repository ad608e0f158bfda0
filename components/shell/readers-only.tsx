"use client";

import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";

/** Explains to a viewer what the server would refuse anyway. */
export function ReadersOnly({ what, children }: { what: string; children: ReactNode }): ReactNode {
  if (useMe().mayRead) return children;
  return (
    <Card>
      <EmptyState icon={Lock} title={`Reading ${what} needs the reader role`}>
        A viewer sees levels, counts and states. An admin can change your role.
      </EmptyState>
    </Card>
  );
}
