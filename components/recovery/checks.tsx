import type { ReactNode } from "react";
import { StateBadge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { capitalise } from "@/components/ui/format";
import { plural } from "@/lib/core/text";
import type { CheckView } from "@/lib/recovery/views";
import { CHECK_LOOKS, CHECK_TITLES } from "./looks";

const FIXED_VALUES: Record<string, string> = { "none-found": "None found", "none-in-window": "None open" };

/** A ledger's line is written for an agent, which needs the ids. They stay in the ledger's text. */
function inWords(summary: string): string {
  const plain = summary
    .replace(/ \(MESSAGE:[^()]*\)/g, "")
    .replace(/^MESSAGE:\S+ /, "")
    .replace(/^miss: /, "")
    .replace(/^(?:[0-9a-f-]{36},? )+\((.*)\)$/, "$1");
  return FIXED_VALUES[summary] ?? plain.replace(/^[a-z]+(?= )/, capitalise);
}

function Check({ check: { key, status, summary, findings, remedy } }: { check: CheckView }): ReactNode {
  return (
    <li className="grid grid-cols-[1fr_auto] gap-x-3 gap-y-1 py-2.5 sm:grid-cols-[7.5rem_4.75rem_minmax(0,1fr)]">
      <p className="font-medium">{CHECK_TITLES[key]}</p>
      <p className="flex">
        <StateBadge look={CHECK_LOOKS[status]} />
      </p>
      <div className="min-w-0 wrap-anywhere max-sm:col-span-2">
        {summary && <p className={status === "empty" ? "text-muted" : undefined}>{inWords(summary)}</p>}
        {remedy && (
          <p className="mt-0.5 text-muted">
            <span className="font-medium text-ink">To settle it:</span> {remedy}
          </p>
        )}
        {findings.length > 0 && (
          <Disclosure
            summary={plural(findings.length, "finding")}
            summaryClassName="gap-1! text-muted text-xs hover:text-ink"
          >
            <ul className="mt-1 grid gap-1.5 border-l-2 pl-3 text-xs leading-5">
              {[...new Set(findings)].map((finding) => (
                <li key={finding} className="whitespace-pre-wrap">
                  {finding}
                </li>
              ))}
            </ul>
          </Disclosure>
        )}
      </div>
    </li>
  );
}

export function Checks({ checks }: { checks: CheckView[] }): ReactNode {
  return (
    <ol aria-label="Checks" className="divide-y">
      {checks.map((check) => (
        <Check key={check.key} check={check} />
      ))}
    </ol>
  );
}
