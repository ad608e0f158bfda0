import { plural } from "@/lib/core/text";
import { describeParting, partingOf, withoutGivenUp } from "../claimed";
import { isDelegation } from "../delegation";
import type { GivenUp } from "../evidence";
import { isKnown } from "../items";
import type { Situation } from "../situation";
import { beliefsOf, type Change } from "../stale/change";
import { isOpen, laneName } from "../text/describe";
import { word } from "../text/quote";
import { saying } from "../text/repeats";
import { newLane } from "./new-lane";
import { ASK_A_PERSON } from "./question";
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
    lane: ASK_A_PERSON + fact,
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

/** Its last turns and messages are of the work that it gave up, so none of them is a place to go on from. */
const AFTER_PARTING = [redirect, delegation, ownPullRequest, requestedReview, newLane];

function laterWork({ statements: [newest] }: Situation, { lane, at }: GivenUp): Step | null {
  if (!newest || newest.at <= at || newest.mentions.some(({ ref }) => ref === lane.ref)) return null;
  const action = `continue from the last ${newest.source} only if that is other work`;
  return { lane: `${laneName(lane)} is no longer yours; ${action}`, text: `You may ${action}.` };
}

export function nextStep(situation: Situation, changes: readonly Change[]): Step {
  const { lane, sorted } = situation;
  let found: Step | null = null;
  const parting = partingOf(situation);
  const left = withoutGivenUp(situation);
  for (const find of parting ? AFTER_PARTING : FINDERS) found ??= find(left, changes);
  const chosen = found ?? (parting && laterWork(situation, parting)) ?? askAPerson(situation);
  const waiting = sorted.filter((each) => each.class !== "FYI" && !chosen.text.includes(each.mail.id)).length;
  const sentences = [
    waiting > 0 &&
      `Besides this step, ${plural(waiting, "unread message needs", "unread messages need")} you.`,
    parting && `${describeParting(parting)}: do not resume it.`,
    !parting && lane && hasLaneEnded(situation) && `The lane ${laneName(lane)} has ended: do not resume it.`,
    chosen.text,
  ];
  return { lane: chosen.lane, text: sentences.filter(Boolean).join(" ") };
}
