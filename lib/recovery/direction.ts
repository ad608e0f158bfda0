import type { DirectionFile, GithubFailure } from "@/lib/github/model";
import type { Situation } from "./situation";
import { ageOf } from "./text/describe";
import { isAfter } from "./text/time";

export interface Direction {
  /** `changed` is null when there is no time to compare with. */
  files: (DirectionFile & { origin: string; changed: boolean | null })[];
  /** What `changed` is measured from. */
  since: string;
  /** Set when the repository could be read neither on GitHub nor in the checkout. */
  failure: GithubFailure | null;
  /** False for a folder off GitHub that its machine has not reported. */
  looked: boolean;
}

/** The default branch has the team's word. The checkout adds what is only there, and stands in for GitHub. */
export function directionOf({ lane, repo, live, checkout, handover, statements, now }: Situation): Direction {
  const target = lane?.repo ?? repo;
  const reading = target ? live.repos.get(target) : undefined;
  const local =
    checkout?.report?.exists && (!target || (checkout.repo ?? repo) === target)
      ? checkout.report.direction
      : null;
  const remote = reading?.failure && local ? [] : (reading?.value?.direction ?? []);
  const baseline = handover?.sentAt ?? statements[0]?.at;
  const files = [
    ...remote.map((file) => ({ ...file, origin: `${target}${reading ? ageOf(reading, now) : ""}` })),
    ...(local ?? [])
      .filter(({ path }) => !remote.some((file) => file.path === path))
      .map((file) => ({ ...file, origin: "the checkout" })),
  ];
  return {
    files: files.map((file) => ({
      ...file,
      changed: baseline && file.changedAt ? isAfter(file.changedAt, baseline) : null,
    })),
    since: handover ? "your handover" : "your last turn began",
    failure: local ? null : (reading?.failure ?? null),
    looked: reading !== undefined || local !== null || checkout === null,
  };
}
