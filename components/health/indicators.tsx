import type { ReactNode } from "react";
import { StateBadge } from "@/components/ui/badge";
import { capitalise } from "@/components/ui/format";
import type { IndicatorName, Indicators as Values } from "@/lib/health/model";
import { INDICATOR_LOOKS } from "./looks";

const TITLES: Record<IndicatorName, string> = {
  tokens: "Token use",
  depth: "Conversation depth",
  drift: "Topic drift",
  repeatedErrors: "Repeated errors",
  toolFailureRate: "Tool failure rate",
  staleFiles: "Stale files",
};

export function Indicators({ indicators }: { indicators: Values }): ReactNode {
  return (
    <ul aria-label="Indicators" className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
      {Object.entries(TITLES).map(([name, title]) => {
        const { state, summary, evidence } = indicators[name as IndicatorName];
        return (
          <li key={name} className="min-w-0 rounded-lg border bg-surface p-4">
            <div className="flex items-center justify-between gap-3">
              <h2 className="font-semibold">{title}</h2>
              <StateBadge look={INDICATOR_LOOKS[state]} />
            </div>
            <p className="mt-1.5 text-muted">{capitalise(summary)}</p>
            {evidence.length > 0 && (
              <ul aria-label="Evidence" className="mt-3 grid gap-1.5 border-t pt-3 font-mono text-xs">
                {[...new Set(evidence)].map((line) => (
                  <li key={line} title={line} className="line-clamp-2 wrap-anywhere">
                    {line}
                  </li>
                ))}
              </ul>
            )}
          </li>
        );
      })}
    </ul>
  );
}
