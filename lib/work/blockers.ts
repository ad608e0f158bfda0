import type { Dependency, OpenIssue } from "@/lib/github/backlog/model";
import type { Knowledge } from "./knowledge";
import { isOver } from "./refs";
import type { Blocker } from "./views";

export type Waiting = Pick<OpenIssue, "blockedBy" | "subIssues" | "namedBlockers"> & {
  readAt: string | null;
};

/** What is not known to be out of the way. One that is named in several ways counts once. */
export function blockersOf(
  { blockedBy, subIssues, namedBlockers, readAt }: Waiting,
  known: Knowledge,
): Blocker[] {
  const linked = (by: Blocker["by"], links: readonly Dependency[]): Blocker[] =>
    links.map(({ ref, open }) => ({ ...known.blocker(ref, { open, readAt }), by }));
  const all = [
    ...linked("dependency", blockedBy),
    ...linked("sub-issue", subIssues),
    ...namedBlockers.map((ref): Blocker => ({ ...known.blocker(ref), by: "text" })),
  ];
  return all.filter(
    (blocker, n) => all.findIndex(({ ref }) => ref === blocker.ref) === n && !isOver(blocker),
  );
}
