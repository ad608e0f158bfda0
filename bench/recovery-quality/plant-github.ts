import type { WorldPull } from "@/tests/support/github";
import { AGO, type Draft, minutesAgo } from "./history";
import type { Change } from "./phrasings/model";
import { state } from "./plant-words";
import type { Fact } from "./score";

type Status = Omit<NonNullable<Fact["status"]>, "number">;

const at = minutesAgo(AGO.github).toISOString();
const PEOPLE = ["priya-n", "tomasz-k", "wen-li"];
const JOBS = ["e2e-firefox", "unit-windows", "bundle-size"];

function pull(draft: Draft, number: number, fields: Partial<WorldPull>): void {
  const known = draft.repo.pulls.find((each) => each.number === number);
  if (known) Object.assign(known, fields);
  else
    draft.repo.pulls.push({ number, title: draft.word(["Rework {xsymbol} in {xfile}"]).parts[0], ...fields });
}

/** Each makes its change on GitHub, and returns what a brief must say of it. */
const CHANGES: Record<Change, (draft: Draft, number: number) => Status> = {
  merged(draft, number) {
    pull(draft, number, { state: "merged", closedAt: at });
    return { state: "merged" };
  },
  closed(draft, number) {
    pull(draft, number, { state: "closed", closedAt: at });
    return { state: "closed" };
  },
  red(draft, number) {
    const name = draft.dice.pick(JOBS);
    pull(draft, number, {
      checks: [
        { name: "lint", conclusion: "success", at },
        { name, conclusion: "failure", at },
      ],
    });
    return { state: "red", details: [name] };
  },
  green(draft, number) {
    pull(draft, number, { checks: JOBS.map((name) => ({ name, conclusion: "success", at })) });
    return { state: "green" };
  },
  changes(draft, number) {
    const { parts, spans } = draft.word(draft.phrasings.reviews);
    const review = {
      author: draft.dice.pick(PEOPLE),
      state: "changes_requested",
      body: parts[0],
      at,
    } as const;
    pull(draft, number, { reviewDecision: "changes_requested", reviews: [review] });
    draft.facts.push({ kind: "what a reviewer asked for", spans: spans[0] });
    return { state: "changes" };
  },
  reassigned(draft, number) {
    const assignee = draft.dice.pick(PEOPLE);
    draft.repo.issues.push({
      number,
      title: draft.word(["Speed up {xsymbol}"]).parts[0],
      assignees: [assignee],
    });
    return { state: "assigned", details: [assignee] };
  },
  blocker(draft, number) {
    const fix = draft.freshNumber();
    const closing = { state: "closed", stateReason: "completed", closedAt: at, closedBy: `#${fix}` } as const;
    const own = draft.repo.issues.find((issue) => issue.number === draft.lane.issue);
    if (own && draft.dice.chance(0.5)) own.blockedBy = [`#${number}`];
    draft.repo.issues.push({ number, title: draft.word(["{xsymbol} times out"]).parts[0], ...closing });
    pull(draft, fix, { state: "merged", closedAt: at, closes: [`#${number}`] });
    return { state: "closed", details: [`#${fix}`] };
  },
};

const KINDS: Record<Change, string> = {
  merged: "merged",
  closed: "closed",
  red: "turned red",
  green: "turned green",
  changes: "changes requested",
  reassigned: "reassigned",
  blocker: "blocker closed by a fix",
};

/** The seat's own pull request stays open, so that its promises and its next step are still needed. */
const MAY_HIT_LANE: Change[] = ["red", "green", "changes"];

/** Three changes, each after a statement of the seat's that it makes untrue. */
export function plantChanges(draft: Draft): void {
  const changes = draft.dice.shuffled(Object.keys(CHANGES) as Change[]).slice(0, 3);
  const onLane = changes.find((change) => MAY_HIT_LANE.includes(change));
  for (const change of changes) {
    const number = change === onLane ? draft.lane.pr : draft.freshNumber();
    const path = change === "reassigned" || change === "blocker" ? "issues" : "pull";
    const url = `https://github.com/${draft.lane.repo}/${path}/${number}`;
    const { parts, spans } = draft.word(draft.phrasings.claims[change], { n: number, url });
    state(draft, parts[0]);
    const correction = { kind: KINDS[change], status: { number, ...CHANGES[change](draft, number) } };
    draft.facts.push(correction);
    draft.claims.push({ spans: spans[0], number, correction });
  }
}
