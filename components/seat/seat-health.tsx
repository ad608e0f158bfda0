"use client";

import { Activity, FileText } from "lucide-react";
import type { ReactNode } from "react";
import { SessionHealth } from "@/components/health/session-health";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import { useSeat } from "./seat-context";

export function SeatHealth(): ReactNode {
  const { id, sessionId } = useSeat();
  if (!sessionId) {
    return (
      <Card>
        <EmptyState icon={Activity} title="Its health is unknown">
          Health is measured from transcripts, and none of this seat's has been seen. They are matched to it
          by harness and checkout.
        </EmptyState>
      </Card>
    );
  }
  const transcript = (
    <ButtonLink size="sm" icon={FileText} href={`/archive/${sessionId}`}>
      Open transcript
    </ButtonLink>
  );
  return <SessionHealth sessionId={sessionId} seatId={id} actions={transcript} />;
}
