import { isInPlay, listOf } from "@/lib/work/refs";
import type { Item, Pull, WorkLane } from "@/lib/work/views";
import { CI_LOOKS, itemLook, REVIEW_LOOKS } from "../looks";

export function describeCi({ ci }: Pull): string {
  if (ci.state === "none") return "No checks";
  const failing = ci.state === "failing" ? `: ${ci.notPassing[0]?.name}` : "";
  return `CI ${CI_LOOKS[ci.state].label.toLowerCase()}${failing}`;
}

export function describeReview({ review }: Pull): string {
  return review === "unknown" ? "review unknown" : REVIEW_LOOKS[review].label.toLowerCase();
}

function describeItem(item: Item): string {
  return `${item.ref}${item.title ? ` “${item.title}”` : ""} (${itemLook(item).label.toLowerCase()})`;
}

function describePull(pull: Pull): string {
  return `Pull request ${describeItem(pull)}${isInPlay(pull) ? `: ${describeReview(pull)}, ${describeCi(pull)}` : ""}.`;
}

/** All that the graph draws of one lane. */
export function describeLane({
  seats,
  issue,
  branch,
  id,
  pulls,
  blockers,
  handoffs,
  collision,
}: WorkLane): string {
  const work = issue ? `issue ${describeItem(issue)}` : branch ? `branch ${branch}` : id;
  return [
    ...seats.map(({ name, by }) => `${name} ${by === "task" ? "was handed" : "is on"} ${work}.`),
    collision && "They collide.",
    ...handoffs.map(({ from, to, accepted }) => `${from} ${accepted ? "handed" : "offered"} it to ${to}.`),
    ...pulls.map(describePull),
    blockers.length > 0 && `It waits for ${listOf(blockers.map(describeItem), blockers.length)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
