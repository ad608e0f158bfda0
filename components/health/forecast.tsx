import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { describeForecast } from "@/lib/health/forecast-text";
import type { Assessment } from "@/lib/health/model";

function basisOf({ forecast, context }: Assessment): string {
  if (forecast) return "At its recent pace. The range is meant to hold four times in five.";
  if (context.limit === null) return "Its limit is not known. Set one in the seat's settings.";
  return context.tokens === null
    ? "It needs a reply that reports its context size."
    : "It needs five replies over which the context grew.";
}

export function Forecast({ assessment }: { assessment: Assessment }): ReactNode {
  return (
    <p className="mb-2 flex flex-wrap items-center gap-x-3 gap-y-0.5">
      <span className="flex items-center gap-2 font-medium text-base">
        <Hourglass aria-hidden className="size-3.5 shrink-0 text-muted" />
        {describeForecast(assessment.forecast)}
      </span>
      <span className="text-muted text-xs">{basisOf(assessment)}</span>
    </p>
  );
}
