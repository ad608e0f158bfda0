"use client";

import { Activity } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "@/components/data/use-api";
import { Card } from "@/components/ui/card";
import { EmptyState, Loaded } from "@/components/ui/states";
import { plural } from "@/lib/core/text";
import type { SessionHealth as Health } from "@/lib/sessions/views";
import { ContextChart } from "./context-chart";
import { describeLimit } from "./describe-limit";
import { Filling } from "./filling";
import { Forecast } from "./forecast";
import { Indicators } from "./indicators";

interface Props {
  sessionId: string;
  seatId: string;
  actions?: ReactNode;
}

function describeChart({ assessment, history }: Health): string {
  const compactions = history.filter((point) => point.compaction).length;
  const marked = compactions > 0 ? `${plural(compactions, "compaction")} marked.` : "";
  return `${assessment ? describeLimit(assessment.context) : ""} ${marked}`.trim();
}

export function SessionHealth({ sessionId, seatId, actions }: Props): ReactNode {
  const health = useApi<Health>(`/sessions/${sessionId}/health`, { topics: ["seat", "transcript"], seatId });
  return (
    <Loaded query={health}>
      {(data) => (
        <div className="grid grid-cols-1 gap-3">
          <Card title="Context over time" description={describeChart(data)} actions={actions}>
            {data.live && data.assessment && data.history.length > 0 && (
              <Forecast assessment={data.assessment} />
            )}
            {data.history.length > 0 ? (
              <ContextChart history={data.history} limit={data.assessment?.context.limit ?? null} />
            ) : (
              <EmptyState icon={Activity} title="No reply yet">
                The chart starts with the first reply that reports its context size.
              </EmptyState>
            )}
          </Card>
          {data.assessment && <Indicators indicators={data.assessment.indicators} />}
          <Filling health={data} sessionId={sessionId} />
        </div>
      )}
    </Loaded>
  );
}
