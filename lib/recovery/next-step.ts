import { isKnown } from "./items";
import { leadItem, stepFromLive } from "./lane-step";
import type { Situation } from "./situation";
import { beliefsOf, type Change, sourceName } from "./stale/change";
import { isOpen, laneName } from "./text/describe";
import { inline, word } from "./text/quote";
import { sentencesOf } from "./text/wording";

export interface Step {
  /** The ledger's last value. */
  lane: string;
  /** What the brief ends with. */
  text: string;
}

type Finder = (situation: Situation, changes: readonly Change[]) => Step | null;

const NEXT =
  /^[\W\d]{0,6}(?:next(?: steps?| up)?|remaining(?: tasks)?|still to do|to ?do)\b[*_]{0,2}(?::|,|$| is\b)/i;

function step(name: string, action: string, more: string = ""): Step {
  return { lane: `${name}: ${action}`, text: `On ${name}: ${action}. ${more}`.trim() };
}

/** Where the agent's newest words left off. */
function ownPlan({ statements: [newest], turns: [turn] }: Situation): string {
  if (!newest) return "";
  if (newest.source === "turn" && turn?.open)
    return `Finish your open turn, which was asked: ${inline(turn.prompt, 200)}`;
  const sentences = sentencesOf(newest.source === "turn" ? (turn?.response ?? "") : newest.text);
  const at = sentences.findIndex((sentence) => NEXT.test(sentence));
  if (at < 0) return `Go on from ${newest.source === "turn" ? "your last reply" : sourceName(newest)}.`;
  const isLabel = (sentences[at]?.replace(NEXT, "").length ?? 0) < 4;
  return `From ${sourceName(newest)}: ${inline(sentences.slice(at, at + (isLabel ? 2 : 1)).join(" "), 200)}`;
}

const redirect: Finder = ({ redirects: [newest] }) => {
  if (!newest) return null;
  const source = `${newest.mail.id} from ${word(`@${newest.mail.from}`)}`;
  return {
    lane: `follow the redirect in ${source}`,
    text: `Act on the redirect in ${source} before you resume anything. It says: ${inline(newest.sentence, 240)}`,
  };
};

const ownPullRequest: Finder = ({ items, statements }) => {
  const waiting = items.filter(isKnown).find(({ name, role, value }) => {
    const beliefs = beliefsOf(statements, name);
    const own =
      beliefs.some(({ authored }) => authored) ||
      (role === "lane" && !beliefs.some(({ reviewing }) => reviewing));
    return own && isOpen(value) && value.review === "changes-requested";
  });
  return waiting ? step(waiting.name, "answer the requested changes") : null;
};

const requestedReview: Finder = ({ sorted, live, lane }) => {
  for (const { reviews, mail } of sorted) {
    const ref = reviews.find((each) => live.refs.get(each)?.value?.state === "open" && each !== lane?.ref);
    const then = lane ? `Then return to ${laneName(lane)}.` : "";
    if (ref) return step(ref, `review it, as ${word(`@${mail.from}`)} asks in ${mail.id}`, then);
  }
  return null;
};

function hasLaneEnded(situation: Situation): boolean {
  const ofLane = situation.items.filter(({ role }) => role === "lane");
  const named = ofLane.find(({ name }) => name === situation.lane?.ref);
  // A merged pull request ends its lane even where the issue was left open.
  if (named?.value?.state === "merged" && leadItem(situation)?.value.type !== "pull-request") return true;
  return ofLane.some(isKnown) && named?.value !== null && !leadItem(situation);
}

const recoveredLane: Finder = (situation, changes) => {
  const { lane, items, sorted } = situation;
  if (!lane || hasLaneEnded(situation)) return null;
  const item = leadItem(situation);
  const name = item?.name ?? laneName(lane);
  const held =
    sorted.find((each) => each.class === "collision") ?? sorted.find((each) => each.class === "blocker");
  const first =
    held && `first settle the ${held.class} that ${word(`@${held.mail.from}`)} reports in ${held.mail.id}`;
  if (items.some(({ role, failure }) => role === "lane" && failure)) {
    return step(
      name,
      "look at it on GitHub before resuming, as it could not be verified",
      ownPlan(situation),
    );
  }
  const asked = item && stepFromLive(item, situation, changes);
  if (first) return step(name, first, asked ? `Then ${asked}.` : ownPlan(situation));
  return asked ? step(name, asked) : step(name, "continue", ownPlan(situation));
};

const unnamedWork: Finder = (situation) => {
  const { lane, statements, turns } = situation;
  const [newest] = statements;
  if (lane || !newest) return null;
  const from =
    newest.source === "turn" ? `the ${turns[0]?.open ? "open" : "last"} turn` : `the ${newest.source}`;
  return { lane: `continue from ${from}`, text: ownPlan(situation) };
};

const newLane: Finder = ({ sorted, openCommitments, items, statements, live }) => {
  const isCurrent = (ref: string | null): boolean => {
    const facts = ref ? live.refs.get(ref)?.value : null;
    return !facts || isOpen(facts);
  };
  const request = sorted.find(
    (each) => each.class !== "FYI" && (each.reviews.length === 0 || each.reviews.some(isCurrent)),
  );
  if (request) return step(request.mail.id, `answer ${word(`@${request.mail.from}`)}`);
  const pledge = openCommitments.find(
    ({ kind, ref }) => (kind === "promise" || kind === "claim") && isCurrent(ref),
  );
  if (pledge)
    return step(
      pledge.ref ?? pledge.messageId,
      `keep your ${pledge.kind} to ${word(pledge.to)}`,
      inline(pledge.text, 200),
    );
  const own = items.filter(isKnown).find(({ name, role, value }) => {
    const beliefs = beliefsOf(statements, name);
    const isOwn = beliefs.some(({ authored, assigned }) => authored || assigned) || role === "lane";
    return isOpen(value) && (isOwn || (role === "sibling" && beliefs.length === 0));
  });
  return own ? step(own.name, "your other open work, so see what it still needs") : null;
};

function askAPerson({ lane, seat }: Situation): Step {
  const fact = lane
    ? `what ${word(`@${seat.name}`)} should take up after ${laneName(lane)}`
    : `which task ${word(`@${seat.name}`)} should work on`;
  return {
    lane: `none found; ask a person ${fact}`,
    text: `The record shows no safe next step. Ask a person one thing: ${fact}.`,
  };
}

/** In the order of resuming. A person is asked last. */
const FINDERS = [redirect, ownPullRequest, requestedReview, recoveredLane, unnamedWork, newLane];

export function nextStep(situation: Situation, changes: readonly Change[]): Step {
  const { lane } = situation;
  let found: Step | null = null;
  for (const find of FINDERS) found ??= find(situation, changes);
  found ??= askAPerson(situation);
  if (!lane || !hasLaneEnded(situation)) return found;
  return { ...found, text: `${laneName(lane)} has ended: do not resume it. ${found.text}` };
}
