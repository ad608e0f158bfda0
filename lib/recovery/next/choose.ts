import { plural } from "@/lib/core/text";
import { isDelegation } from "../delegation";
import { isKnown } from "../items";
import type { Situation } from "../situation";
import { beliefsOf, type Change } from "../stale/change";
import { isOpen, laneName } from "../text/describe";
import { word } from "../text/quote";
import { saying } from "../text/repeats";
import { newLane } from "./new-lane";
import { hasLaneEnded, recoveredLane, unnamedWork } from "./resume";
import { type Finder, type Step, step } from "./step";

const redirect: Finder = ({ pendingRedirect: newest }) => {
  if (!newest) return null;
  const source = `${newest.mail.id} from ${word(`@${newest.mail.from}`)}`;
  return {
    lane: `follow the redirect in ${source}`,
    text: `Act on the redirect in ${source} before you resume anything. ${saying(newest.sentence)}`,
  };
};

const delegation: Finder = ({ unread }) => {
  const task = unread.find(isDelegation);
  return task ? step(task.id, "accept or decline the delegated work with transition_task") : null;
};

/** For when the transcript has not reached the store. */
const lastMessages: Finder = ({ snapshot, turns }) =>
  snapshot?.messages.length && turns.length === 0
    ? { lane: "continue from the last messages", text: "Pick up where your last messages stop." }
    : null;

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
const FINDERS = [
  redirect,
  delegation,
  ownPullRequest,
  requestedReview,
  recoveredLane,
  unnamedWork,
  lastMessages,
  newLane,
];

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
