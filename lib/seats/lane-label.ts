import type { LaneView } from "./views";

/** `owner/name#12 (branch fix-retry)`, or as much of that as is known. */
export function laneLabel({
  repo,
  number,
  branch,
}: Pick<LaneView, "repo" | "number" | "branch">): string | null {
  if (number) return `${repo ?? ""}#${number}${branch ? ` (branch ${branch})` : ""}`;
  return branch ? `branch ${branch}${repo ? ` of ${repo}` : ""}` : null;
}
