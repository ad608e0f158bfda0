import { isKnown } from "../items";
import { beliefsOf } from "../stale/change";
import { isOpen, pledgeName } from "../text/describe";
import { repoOf } from "../text/mentions";
import { word } from "../text/quote";
import { saying } from "../text/repeats";
import { type Finder, step } from "./step";

/** With the lane ended or unknown: what others ask, then what was promised, then the seat's other work. */
export const newLane: Finder = ({ sorted, openCommitments, items, statements, live, siblingLanes }) => {
  const isCurrent = (ref: string | null): boolean => {
    const facts = ref ? live.refs.get(ref)?.value : null;
    return !facts || isOpen(facts);
  };
  const request = sorted.find(
    (each) => each.class !== "FYI" && (each.reviews.length === 0 || each.reviews.some(isCurrent)),
  );
  if (request) return step(request.mail.id, `answer ${word(`@${request.mail.from}`)}`);

  const pledge = openCommitments.find(
    ({ kind, ref }) => kind !== "ruling" && kind !== "verdict" && isCurrent(ref),
  );
  if (pledge)
    return step(pledge.ref ?? pledge.messageId, `see to your ${pledgeName(pledge)}`, saying(pledge.text));

  const own = items.filter(isKnown).find(({ name, role, value }) => {
    const beliefs = beliefsOf(statements, name);
    const isOwn = beliefs.some(({ authored, assigned }) => authored || assigned) || role === "lane";
    return (
      isOpen(value) &&
      (isOwn ||
        (role === "sibling" &&
          beliefs.length === 0 &&
          siblingLanes.some(({ repo }) => repo === repoOf(name))))
    );
  });
  return own ? step(own.name, "still open, so see what it needs") : null;
};
