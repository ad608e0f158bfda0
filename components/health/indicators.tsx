import type { ReactNode } from "react";
import { StateBadge } from "@/components/ui/badge";
import { capitalise } from "@/components/ui/format";
import { percent, plural } from "@/lib/core/text";
import type { IndicatorName, Indicators as Values } from "@/lib/health/model";
import { INDICATOR_LOOKS } from "./looks";

const INDICATORS: Record<IndicatorName, { title: string; rule(threshold: number): string }> = {
  tokens: { title: "Token use", rule: (share) => `above ${percent(share)} of the limit` },
  depth: { title: "Conversation depth", rule: (turns) => `above ${plural(turns, "turn")}` },
  drift: { title: "Topic drift", rule: (similarity) => `below ${similarity}` },
  repeatedErrors: { title: "Repeated errors", rule: (count) => `at ${count} in a row` },
  toolFailureRate: { title: "Tool failure rate", rule: (share) => `above ${percent(share)}` },
  staleFiles: {
    title: "Stale files",
    rule: (turns) => `at one file left for over ${plural(turns, "turn")}, or across a compaction`,
  },
};

export function Indicators({ indicators }: { indicators: Values }): ReactNode {
  return (
    <ul aria-label="Indicators" className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
      {Object.entries(INDICATORS).map(([name, { title, rule }]) => {
        const { state, summary, threshold, evidence } = indicators[name as IndicatorName];
        return (
          <li key={name} className="min-w-0 rounded-lg border bg-surface p-4">
            <div className="flex items-center justify-between gap-3">
              <h2 className="font-semibold">{title}</h2>
              <StateBadge look={INDICATOR_LOOKS[state]} />
            </div>
            <p className="mt-1.5">{capitalise(summary)}</p>
            <p className="text-muted text-xs">Triggers {rule(threshold)}</p>
            {evidence.length > 0 && (
              <ul
                aria-label="Evidence"
                className="mt-3 grid gap-1.5 border-t pt-3 font-mono text-muted text-xs"
              >
                {[...new Set(evidence)].map((line) => (
                  <li key={line} title={line} className="line-clamp-3 wrap-anywhere">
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
