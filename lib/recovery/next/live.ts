import { isKnown, type KnownItem } from "../items";
import type { Situation } from "../situation";
import { blockersOf } from "../stale/blockers";
import type { Change } from "../stale/change";
import { isSelf } from "../stale/refs";
import { failingChecks, isOpen, people } from "../text/describe";
import { distinct } from "../text/mentions";
import { list, word } from "../text/quote";

/** The lane's open pull request, else its open issue. Null when all of it has ended, or none of it is known. */
export function leadItem({ items }: Situation): KnownItem | null {
  const open = items.filter(isKnown).filter(({ role, value }) => role === "lane" && isOpen(value));
  return open.find(({ value }) => value.type === "pull-request") ?? open[0] ?? null;
}

/** What live state asks of the lane. Null when it asks nothing, and the work simply goes on. */
export function stepFromLive(
  item: KnownItem,
  situation: Situation,
  changes: readonly Change[],
): string | null {
  const { value } = item;
  const ofLane = situation.items.filter(isKnown).filter(({ role }) => role === "lane");
  const taken = ofLane.find(
    ({ name, value: { assignees } }) =>
      changes.some(({ kind, ref }) => kind === "reassigned" && ref === name) &&
      !assignees.some((login) => isSelf(login, situation)),
  );
  if (taken)
    return `confirm that it is still yours, as ${taken.name} is assigned to ${people(taken.value.assignees)}`;

  const base = word(value.baseBranch ?? "main");
  const cleared = changes.find(({ kind }) => kind === "unblocked")?.ref;
  const blockers = distinct(ofLane.flatMap(blockersOf).flatMap(({ open, ref }) => (open ? ref : [])));
  if (value.review === "changes-requested") return "answer the requested changes";
  if (value.ci?.state === "failing" && cleared && blockers.length === 0) {
    return `rebase onto ${base} and run CI again, now that ${cleared} is closed`;
  }
  if (value.mergeable === "conflicting") return `rebase onto ${base} and resolve the conflicts`;
  if (blockers.length > 0) return `wait for or help with its blocker ${list(blockers, 3)}`;
  if (value.ci?.state === "failing") return `fix the red CI, ${failingChecks(value)}`;
  if (cleared) return `resume, now that ${cleared} is closed`;
  if (value.review === "approved" && value.state === "open" && value.ci?.state === "passing") {
    return "approved and green, so see it merged by the repository's rules";
  }
  return null;
}
