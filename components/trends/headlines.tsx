import type { ReactNode } from "react";
import { CHECK_TITLES } from "@/components/recovery/looks";
import { percent, plural } from "@/lib/core/text";
import type { Trends } from "@/lib/trends/views";
import { COUNT, LEVELS, OUTCOMES, TIME, TOKENS, totalOf } from "./series";

/** A share that is there at all is not rounded to none, nor one that falls short to all. */
function shareOf(part: number, whole: number): string {
  const text = percent(part / whole);
  return text === "0%" && part > 0 ? "<1%" : text === "100%" && part < whole ? ">99%" : text;
}

function headlinesOf({
  total: { compactions, levelMs, tokens },
  recoveries,
}: Trends): { label: string; value: string; note: string }[] {
  const [compacted, worked, used] = [
    totalOf(compactions, OUTCOMES),
    totalOf(levelMs, LEVELS),
    totalOf(tokens, TOKENS),
  ];
  const [worst] = recoveries.checks.filter(({ failed, skipped }) => failed + skipped > 0);
  const ran = plural(recoveries.total, "recovery", "recoveries");
  return [
    {
      label: "Compactions",
      value: COUNT.exact(compacted),
      note: compacted > 0 ? `${shareOf(compactions.recovered, compacted)} recovered` : "None to recover from",
    },
    {
      label: "Degrades most",
      value: worst ? CHECK_TITLES[worst.key] : recoveries.total > 0 ? "No check" : "Unknown",
      note: worst
        ? `In ${worst.failed + worst.skipped} of ${ran}`
        : recoveries.total > 0
          ? `${ran}, none degraded`
          : "No recovery has run",
    },
    {
      label: "Orange or red",
      value: worked > 0 ? shareOf(levelMs.orange + levelMs.red, worked) : "Unknown",
      note: worked > 0 ? `Of ${TIME.exact(worked)} of work` : "No working time recorded",
    },
    {
      label: "Tokens",
      value: used > 0 ? COUNT.tick(used) : "Unknown",
      note: used > 0 ? `${shareOf(tokens.cacheRead, used)} read from the cache` : "No counts recorded",
    },
  ];
}

export function Headlines({ trends }: { trends: Trends }): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-px overflow-clip rounded-lg border bg-line lg:grid-cols-4">
      {headlinesOf(trends).map(({ label, value, note }) => (
        <div key={label} className="min-w-0 bg-surface px-4 py-3">
          <dt className="text-muted text-xs">{label}</dt>
          <dd className="mt-0.5 font-semibold text-xl tracking-tight">{value}</dd>
          <dd className="text-muted text-xs">{note}</dd>
        </div>
      ))}
    </dl>
  );
}
