import { plural } from "@/lib/core/text";
import { isKnown } from "../items";
import type { Situation } from "../situation";
import { beliefsOf, type Change } from "../stale/change";
import { isOpen, laneName } from "../text/describe";
import { inline, word } from "../text/quote";
import { newLane } from "./new-lane";
import { hasLaneEnded, recoveredLane, unnamedWork } from "./resume";
import { type Finder, type Step, step } from "./step";

const redirect: Finder = ({ redirects: [newest] }) => {
  if (!newest) return null;
  const source = `${newest.mail.id} from ${word(`@${newest.mail.from}`)}`;
  return {
    lane: `follow the redirect in ${source}`,
    text: `Act on the redirect in ${source} before you resume anything. It says: ${inline(newest.sentence, 240)}`,
  };
};

const ownPullRequest: Finder = ({ items, statements }, changes) => {
  const waiting = items.filter(isKnown).find(({ name, role, value }) => {
    const beliefs = beliefsOf(statements, name);
    const own =
      beliefs.some(({ authored }) => authored) ||
      (role === "lane" && !beliefs.some(({ reviewing }) => reviewing));
    const taken = changes.some(({ kind, ref }) => kind === "reassigned" && ref === name);
    return own && !taken && isOpen(value) && value.review === "changes-requested";
  });
  return waiting ? step(waiting.name, "answer the requested changes") : null;
};

const requestedReview: Finder = (situation) => {
  const { sorted, live, lane } = situation;
  const then = lane && !hasLaneEnded(situation) ? `Then return to ${laneName(lane)}.` : "";
  for (const { reviews, mail } of sorted) {
    const ref = reviews.find((each) => live.refs.get(each)?.value?.state === "open" && each !== lane?.ref);
    if (ref) return step(ref, `review it, as ${word(`@${mail.from}`)} asks in ${mail.id}`, then);
  }
  return null;
};

function askAPerson({ lane, seat }: Situation): Step {
  const name = word(`@${seat.name}`);
  const fact = lane
    ? `what ${name} should take up after ${laneName(lane)}`
    : `which task ${name} should work on`;
  return {
    lane: `none found; ask a person ${fact}`,
    text: `The record shows no safe next step. Ask a person one thing: ${fact}.`,
  };
}

/** In the order of resuming. A person is asked last. */
const FINDERS = [redirect, ownPullRequest, requestedReview, recoveredLane, unnamedWork, newLane];

export function nextStep(situation: Situation, changes: readonly Change[]): Step {
  const { lane, sorted } = situation;
  let found: Step | null = null;
  for (const find of FINDERS) found ??= find(situation, changes);
  const chosen = found ?? askAPerson(situation);
  const waiting = sorted.filter((each) => each.class !== "FYI" && !chosen.text.includes(each.mail.id)).length;
  const sentences = [
    waiting > 0 &&
      `Besides this step, ${plural(waiting, "unread message needs", "unread messages need")} you.`,
    lane && hasLaneEnded(situation) && `The lane ${laneName(lane)} has ended: do not resume it.`,
    chosen.text,
  ];
  return { lane: chosen.lane, text: sentences.filter(Boolean).join(" ") };
}
