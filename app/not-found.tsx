import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export default function NotFound(): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center">
      <EmptyState
        icon={SearchX}
        title="There is no such page"
        action={<ButtonLink href="/">Go to Team</ButtonLink>}
      >
        The address may be mistyped.
      </EmptyState>
    </main>
  );
}
