import type { Evidence } from "../evidence";
import type { KnownItem } from "../items";
import { ageOf, ending, failingChecks, isOpen, people } from "../text/describe";
import { word } from "../text/quote";
import { isAfter } from "../text/time";
import { type Belief, type Change, sourceName } from "./change";

interface Case {
  item: KnownItem;
  beliefs: readonly Belief[];
  evidence: Evidence;
  now: Date;
}

type Rule = (subject: Case) => string | null;

/** Unless the agent has said as much: anything on its own work, and what happened after it last named the ref. */
function isNews(
  { item, beliefs }: Case,
  known: (belief: Belief) => boolean,
  at: string | null = null,
): boolean {
  const own = item.role === "lane" || beliefs.some(({ authored }) => authored);
  const since = beliefs.some((belief) => isAfter(at, belief.at));
  return (own || since) && !beliefs.some(known);
}

function had({ beliefs }: Case, holds: (belief: Belief) => boolean, as: string): string | null {
  const belief = beliefs.find(holds);
  return belief ? `; ${sourceName(belief)} had it ${as}` : null;
}

const ended: Rule = (subject) => {
  const { item, beliefs, now } = subject;
  const unaware = beliefs.filter(({ state }) => state !== "done");
  const expected = unaware.find(
    ({ at, state, review, reviewing, source }) =>
      isAfter(item.value.closedAt, at) ||
      state === "open" ||
      review === "awaited" ||
      reviewing ||
      source === "commitment",
  );
  if (!expected && !isNews(subject, ({ state }) => state === "done")) return null;
  const promised = beliefs.some(({ source }) => source === "commitment")
    ? "; you made a commitment on it"
    : null;
  const awaited = had(subject, ({ review }) => review === "awaited", "waiting for review");
  return `was ${ending(item.value, now)}${promised ?? awaited ?? ""}`;
};

const reopened: Rule = (subject) => {
  // "Closed" in a turn is too often said of something else, such as a connection.
  const trusted = ({ source }: Belief): boolean =>
    source !== "turn" || subject.item.value.stateReason !== null;
  const was = had(subject, (belief) => belief.state === "done" && trusted(belief), "merged or closed");
  return was && `is open${was}`;
};

const ci: Rule = (subject) => {
  const facts = subject.item.value;
  if (facts.ci?.state === "passing") {
    const was = had(subject, (belief) => belief.ci === "failing", "failing");
    return was && `is green now${was}`;
  }
  if (facts.ci?.state !== "failing") return null;
  const was = had(subject, (belief) => belief.ci === "passing", "green");
  if (!was && !isNews(subject, (belief) => belief.ci === "failing", facts.ci.notPassing[0]?.at)) return null;
  return `is red: ${failingChecks(facts)}${was ?? ""}`;
};

const review: Rule = (subject) => {
  const verdict = subject.item.value.review;
  if (verdict !== "approved" && verdict !== "changes-requested") return null;
  const was =
    had(subject, (belief) => belief.review === "awaited", "waiting for review") ??
    had(subject, (belief) => belief.review !== null && belief.review !== verdict, "otherwise");
  if (!was && !isNews(subject, (belief) => belief.review === verdict, subject.item.value.comments.at(-1)?.at))
    return null;
  return `${verdict === "approved" ? "is approved" : "has changes requested"}${was ?? ""}`;
};

const conflict: Rule = (subject) => {
  const { mergeable, baseBranch } = subject.item.value;
  const known = ({ mentions }: Belief): boolean => mentions.some(({ after }) => /conflict/i.test(after));
  if (mergeable !== "conflicting" || !isNews(subject, known)) return null;
  return `conflicts with ${word(baseBranch ?? "its base")}`;
};

export function isSelf(login: string, { githubLogin, seat }: Evidence): boolean {
  return [githubLogin?.toLowerCase(), seat.name].includes(login.toLowerCase());
}

const reassigned: Rule = (subject) => {
  const { item, evidence } = subject;
  const { assignees } = item.value;
  const former = evidence.formerAssignees[item.name];
  const toOthers = assignees.length > 0 && !assignees.some((login) => isSelf(login, evidence));
  if (former?.some((login) => !assignees.includes(login))) {
    return `was reassigned from ${people(former)} to ${people(assignees)}`;
  }
  if (!toOthers) return null;
  if (former?.length === 0 && item.role === "lane") return `is now assigned to ${people(assignees)}`;
  const was = had(subject, ({ assigned }) => assigned, "as yours");
  return was && `is assigned to ${people(assignees)}${was}`;
};

const WHILE_OPEN = { reopened, reassigned, review, ci, conflict } as const;

export function refChanges(subject: Case): Change[] {
  const { item, now } = subject;
  const rules = isOpen(item.value) ? WHILE_OPEN : { ended };
  return Object.entries(rules).flatMap(([kind, rule]) => {
    const said = rule(subject);
    const text = `${item.name} ${said}${ageOf(item, now)}.`;
    return said ? [{ kind: kind as Change["kind"], ref: item.name, text }] : [];
  });
}
