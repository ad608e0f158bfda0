import { isKnown } from "../items";
import type { Situation } from "../situation";
import { laneName } from "../text/describe";
import { word } from "../text/quote";
import { isAfter } from "../text/time";
import { leadItem, stepFromLive } from "./live";
import { ownPlan } from "./own-plan";
import { type Finder, step } from "./step";

export function hasLaneEnded(situation: Situation): boolean {
  const ofLane = situation.items.filter(({ role }) => role === "lane");
  const named = ofLane.find(({ name }) => name === situation.lane?.ref);
  const lead = leadItem(situation);
  // A merged pull request ends its lane even where the issue was left open.
  if (named?.value?.state === "merged" && lead?.value.type !== "pull-request") return true;
  return ofLane.some(isKnown) && named?.value !== null && !lead;
}

export const recoveredLane: Finder = (situation, changes) => {
  const { lane, items, sorted } = situation;
  if (!lane || hasLaneEnded(situation)) return null;
  const item = leadItem(situation);
  const name = item?.name ?? laneName(lane);
  const asked = item && stepFromLive(item, situation, changes);
  const held = sorted.find((each) => each.class === "collision" || each.class === "blocker");
  if (held) {
    const first = `first settle the ${held.class} that ${word(`@${held.mail.from}`)} reports in ${held.mail.id}`;
    return step(name, first, asked ? `Then ${asked}.` : ownPlan(situation));
  }
  const names = [name, lane.ref, lane.branch];
  const collision = situation.claims?.collisions.find((each) => names.includes(each.lane));
  if (collision) {
    return step(
      name,
      `first agree with ${collision.rivals} who keeps the lane`,
      asked ? `Then ${asked}.` : ownPlan(situation),
    );
  }
  if (items.some(({ role, failure }) => role === "lane" && failure)) {
    return step(
      name,
      "look at it on GitHub before resuming, as it could not be verified",
      ownPlan(situation),
    );
  }
  if (asked) return step(name, asked, situation.turns[0]?.open ? ownPlan(situation) : "");
  return { lane: `${name}: continue`, text: `Continue on ${name}. ${ownPlan(situation)}`.trim() };
};

/** A session keeps its lane until it names another, so a turn begun after the lane's end may be new work. */
function mayHaveMovedOn({ items, statements: [newest] }: Situation): boolean {
  return (
    newest?.source === "turn" &&
    items
      .filter(({ role }) => role === "lane")
      .every(
        ({ name, value }) =>
          isAfter(newest.at, value?.closedAt ?? newest.at) &&
          !newest.mentions.some(({ ref }) => ref === name),
      )
  );
}

/** Work that has no issue, pull request or branch. */
export const unnamedWork: Finder = (situation) => {
  const { lane, statements, turns } = situation;
  const [newest] = statements;
  if (!newest || (lane && !mayHaveMovedOn(situation))) return null;
  const from =
    newest.source === "turn" ? `the ${turns[0]?.open ? "open" : "last"} turn` : `the ${newest.source}`;
  if (!lane) return { lane: `continue from ${from}`, text: ownPlan(situation) };
  return {
    lane: `${laneName(lane)} has ended; continue from ${from} only if that is other work`,
    text: `Continue from ${from} only if that is other work.`,
  };
};
