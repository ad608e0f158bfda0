import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { plural } from "@/lib/core/text";
import { listOf } from "@/lib/work/refs";
import type { RepoStatus } from "@/lib/work/views";
import { isStale, OldestRead, ReadAge } from "./age";

const isPartial = ({ issues }: RepoStatus): boolean => issues !== null && issues.read < issues.open;

function describe(status: RepoStatus): string {
  const { issues, failure, hasDependencies } = status;
  const open = issues && plural(issues.open, "open issue");
  return [
    issues && (isPartial(status) ? `Read in part: the ${issues.read} last updated of ${open}.` : `${open}.`),
    hasDependencies === false && "This GitHub has no issue dependencies, so blockers come from the text.",
    failure && `${failure.message} ${failure.remedy}`,
    !issues && !failure && "Waiting to be read.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** What the ranking rests on, and where it is incomplete. */
export function Coverage({ repos }: { repos: readonly RepoStatus[] }): ReactNode {
  const read = repos.filter(({ readAt }) => readAt);
  const gaps = Object.entries({
    "Only partly read": repos.filter(isPartial),
    "Out of date": read.filter(isStale),
    "Not read": repos.filter(({ readAt }) => !readAt),
  }).filter(([, own]) => own.length > 0);
  const summary = (
    <span className="min-w-0 py-1 text-muted text-xs wrap-anywhere">
      {plural(repos.length, "repository", "repositories")} · <OldestRead of={repos} />
      {gaps.map(([gap, own]) => (
        <span key={gap}>
          {" · "}
          <span className="font-medium text-yellow">
            {gap}:{" "}
            {listOf(
              own.map(({ repo }) => repo),
              2,
            )}
          </span>
        </span>
      ))}
    </span>
  );
  return (
    <div className="mb-2">
      <Disclosure summary={summary}>
        <ul aria-label="Repositories" className="mt-1 divide-y rounded-lg border bg-surface">
          {repos.map((status) => (
            <li
              key={status.repo}
              className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 px-4 py-2 wrap-anywhere md:grid-cols-[16rem_minmax(0,1fr)_auto]"
            >
              <span className="font-medium">{status.repo}</span>
              <span className="text-muted max-md:order-last max-md:col-span-2">{describe(status)}</span>
              <span className="text-xs leading-5">
                <ReadAge readAt={status.readAt} failure={status.failure} />
              </span>
            </li>
          ))}
        </ul>
      </Disclosure>
    </div>
  );
}
