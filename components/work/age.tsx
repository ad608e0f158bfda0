import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Ago } from "@/components/ui/time";
import type { GithubFailure } from "@/lib/github/model";

/** Longer than a round of polling takes at 200 seats. */
const STALE_AFTER_MS = 45 * 60_000;

interface Read {
  readAt: string | null;
  failure: GithubFailure | null;
}

export function isStale({ readAt, failure }: Read): boolean {
  return failure !== null || (readAt !== null && Date.now() - Date.parse(readAt) > STALE_AFTER_MS);
}

/** How old GitHub's word is. */
export function ReadAge(read: Read): ReactNode {
  const { readAt, failure } = read;
  const age = readAt ? <Ago at={readAt} /> : <span className="whitespace-nowrap">Not read</span>;
  if (!isStale(read)) return <span className="text-muted">{age}</span>;
  return (
    <span
      className="relative inline-flex items-center gap-1 font-medium text-yellow"
      title={failure ? `${failure.message} ${failure.remedy}` : undefined}
    >
      <TriangleAlert aria-hidden className="size-3 shrink-0" />
      <span className="sr-only">Out of date:</span>
      {age}
    </span>
  );
}

export function OldestRead({ of }: { of: readonly Read[] }): ReactNode {
  const [oldest] = of.flatMap(({ readAt }) => readAt ?? []).sort();
  if (!oldest) return "Nothing read from GitHub";
  return (
    <>
      Oldest reading: <ReadAge readAt={oldest} failure={null} />
    </>
  );
}
