import { type Entry, entry } from "../brief/entry";
import { isKnown, type KnownItem } from "../items";
import type { Situation } from "../situation";
import { beliefsOf } from "../stale/change";
import { isOpen } from "../text/describe";
import { inline, word } from "../text/quote";
import { clock, isAfter } from "../text/time";

/** A team that does not use Watchbill's mail talks to the agent on its pull requests. */
export function commentsStandIn({ unreadTotal, readSince, handover }: Situation): boolean {
  return unreadTotal === 0 && readSince.length === 0 && !handover;
}

function isOwnPull({ name, role, value }: KnownItem, { statements }: Situation): boolean {
  return (
    value.type === "pull-request" &&
    isOpen(value) &&
    (role !== "recent" || beliefsOf(statements, name).some(({ authored }) => authored))
  );
}

function asksForChanges({ value }: KnownItem): boolean {
  return isOpen(value) && value.review === "changes-requested";
}

/** What was said on the lane since the agent last wrote; in place of mail, the latest on each of its pull requests. */
export function commentEntries(situation: Situation): Entry[] {
  const { items, handover, statements, now } = situation;
  const since = handover?.sentAt ?? statements[0]?.at;
  const asMail = commentsStandIn(situation);
  return items
    .filter(isKnown)
    .filter((item) => item.role === "lane" || asksForChanges(item) || (asMail && isOwnPull(item, situation)))
    .flatMap((item) => {
      const { name, role, value } = item;
      // A review that asks for changes holds until it is answered, however old it is.
      const matters = (at: string): boolean => asMail || asksForChanges(item) || !since || isAfter(at, since);
      return value.comments
        .filter(({ at, body }) => body.trim() && matters(at))
        .slice(asMail ? -5 : -3)
        .map(({ author, at, body }, place, all) => {
          const age = all.length - 1 - place;
          const rank =
            (asksForChanges(item) || (asMail && role === "lane")) && age === 0
              ? "essential"
              : age < 3
                ? "useful"
                : "detail";
          return entry(
            "live",
            rank,
            `- ${word(author)} on ${name}, ${clock(at, now)}: ${inline(body, asMail ? 600 : 320)}`,
          );
        });
    });
}
