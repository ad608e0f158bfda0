"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export default function PageError(): ReactNode {
  const reload = <Button onClick={() => location.reload()}>Reload</Button>;
  return (
    <main className="grid min-h-dvh place-items-center">
      <EmptyState icon={TriangleAlert} title="This page could not be drawn" action={reload}>
        Nothing was lost. If it happens again, the server's log or the browser's console has the cause.
      </EmptyState>
    </main>
  );
}
