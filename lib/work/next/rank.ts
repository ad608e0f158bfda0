import { groupBy } from "@/lib/core/group";
import { plural } from "@/lib/core/text";
import type { OpenIssue } from "@/lib/github/backlog/model";
import { PARTIAL_LABEL } from "@/lib/posts/views";
import { inNaturalOrder, listOf, repoOfRef, shortRef } from "../refs";
import type { Blocker, Candidate, IssueStanding, WorkLane } from "../views";
import { meaningOf, type Priority, priorityOf } from "./labels";

const DAY_MS = 24 * 60 * 60_000;

/** A critical issue comes first whatever else holds. Below that, several reasons can outweigh a label. */
const PRIORITY_POINTS: Record<Priority, number> = { critical: 250, high: 60, medium: 20, low: -30 };
const POINTS = {
  partial: 35,
  checkpoint: 15,
  frees: 20,
  helps: 8,
  mostForOthers: 60,
  bug: 15,
  overdue: 35,
  thisWeek: 30,
  thisMonth: 15,
  milestone: 5,
  mostForAge: 10,
};

/** An open issue, and what the team's record adds to it. */
export interface Prospect
  extends Pick<
    OpenIssue,
    "ref" | "title" | "url" | "labels" | "assignees" | "milestone" | "createdAt" | "withheld" | "pulls"
  > {
  blockers: Pick<Blocker, "ref" | "state" | "by">[];
  seats: Pick<WorkLane["seats"][number], "name" | "by">[];
  /** The seat whose checkpoint was posted on it. */
  checkpointBy: string | null;
  archived: boolean;
}

type Reason = Candidate["reasons"][number];

function refList(refs: readonly { ref: string }[], from: Prospect): string {
  return listOf(refs.map(({ ref }) => shortRef(ref, repoOfRef(from.ref))));
}

/** All that keeps it off the list. The first decides where it is shown. */
function obstaclesTo(issue: Prospect): [IssueStanding, string][] {
  const { labels, assignees, blockers, pulls } = issue;
  const labelled = (meaning: ReturnType<typeof meaningOf>): string[] =>
    labels.filter((label) => meaningOf(label) === meaning);
  const seats = (handed: boolean): string[] =>
    issue.seats.filter(({ by }) => (by === "task") === handed).map(({ name }) => name);
  const open = blockers.filter(({ state }) => state !== "unknown");
  const all: [IssueStanding, string, string][] = [
    ["claimed", "On the lane of", listOf(seats(false))],
    ["claimed", "Handed to", listOf(seats(true))],
    [
      "claimed",
      "Has the open pull request",
      refList(
        pulls.map((ref) => ({ ref })),
        issue,
      ),
    ],
    ["claimed", "Assigned to", listOf(assignees)],
    ["claimed", "Labelled", listOf(labelled("claimed"))],
    [
      "blocked",
      "Blocked by",
      refList(
        open.filter(({ by }) => by === "dependency"),
        issue,
      ),
    ],
    [
      "blocked",
      "Waits for its sub-issues:",
      refList(
        open.filter(({ by }) => by === "sub-issue"),
        issue,
      ),
    ],
    [
      "blocked",
      "Its text says that it is blocked by",
      refList(
        open.filter(({ by }) => by === "text"),
        issue,
      ),
    ],
    ["blocked", "Labelled", listOf(labelled("blocked"))],
    ["held", "Labelled", listOf(labelled("held"))],
    ["held", "Its repository is", issue.archived ? "archived" : ""],
    [
      "unknown",
      "May be blocked: GitHub has not given the state of",
      refList(
        blockers.filter(({ state }) => state === "unknown"),
        issue,
      ),
    ],
    ["unknown", "GitHub withheld", issue.withheld ? "some of its blockers, assignees or pull requests" : ""],
  ];
  return all.filter(([, , what]) => what).map(([standing, lead, what]) => [standing, `${lead} ${what}`]);
}

function priorityReason({ labels }: Prospect): Reason | undefined {
  const reasons = labels.flatMap((label) => {
    const priority = priorityOf(label);
    return priority ? { text: `Labelled ${label}`, points: PRIORITY_POINTS[priority] } : [];
  });
  return reasons.sort((a, b) => b.points - a.points)[0];
}

function partialReason({ labels, checkpointBy }: Prospect): Reason | undefined {
  if (!labels.some((label) => label.toUpperCase() === PARTIAL_LABEL)) return undefined;
  return checkpointBy
    ? {
        text: `PARTIAL, with a checkpoint by ${checkpointBy} to resume from`,
        points: POINTS.partial + POINTS.checkpoint,
      }
    : { text: "PARTIAL: begun and left", points: POINTS.partial };
}

function waitingReasons(issue: Prospect, waiting: readonly Prospect[]): Reason[] {
  const freed = waiting.filter(({ blockers }) => blockers.length === 1);
  const helped = waiting.filter(({ blockers }) => blockers.length > 1);
  const forFreed = Math.min(POINTS.mostForOthers, freed.length * POINTS.frees);
  const forHelped = Math.min(POINTS.mostForOthers - forFreed, helped.length * POINTS.helps);
  return [
    { text: `Unblocks ${refList(freed, issue)}`, points: forFreed },
    { text: `One of the blockers of ${refList(helped, issue)}`, points: forHelped },
  ].filter(({ points }) => points > 0);
}

function milestoneReason({ milestone }: Prospect, now: Date): Reason | undefined {
  if (!milestone) return undefined;
  const name = `Milestone ${milestone.title}`;
  if (!milestone.dueOn) return { text: name, points: POINTS.milestone };
  // A milestone is due on a day, whatever hour GitHub gives.
  const days = Math.floor(Date.parse(milestone.dueOn) / DAY_MS) - Math.floor(now.getTime() / DAY_MS);
  if (days < 0) return { text: `${name} is ${plural(-days, "day")} overdue`, points: POINTS.overdue };
  const points = days <= 7 ? POINTS.thisWeek : days <= 30 ? POINTS.thisMonth : POINTS.milestone;
  return { text: `${name} is due ${days === 0 ? "today" : `in ${plural(days, "day")}`}`, points };
}

function ageReason({ createdAt }: Prospect, now: Date): Reason {
  if (!createdAt) return { text: "Open and unclaimed", points: 0 };
  const days = Math.max(0, Math.floor((now.getTime() - Date.parse(createdAt)) / DAY_MS));
  return {
    text: days === 0 ? "Opened within a day" : `Open for ${plural(days, "day")}`,
    points: Math.min(POINTS.mostForAge, Math.floor(days / 7)),
  };
}

function reasonsFor(issue: Prospect, waiting: readonly Prospect[], now: Date): Reason[] {
  const bug = issue.labels.find((label) => meaningOf(label) === "bug");
  return [
    priorityReason(issue),
    partialReason(issue),
    ...waitingReasons(issue, waiting),
    milestoneReason(issue, now),
    bug ? { text: `Labelled ${bug}`, points: POINTS.bug } : undefined,
    ageReason(issue, now),
  ]
    .filter((reason) => reason !== undefined)
    .sort((a, b) => Math.abs(b.points) - Math.abs(a.points));
}

/** Every issue once: the ready ones best first, then those left out. The order of `issues` does not matter. */
export function rankIssues(issues: readonly Prospect[], now: Date): Candidate[] {
  const ordered = issues.toSorted((a, b) => inNaturalOrder(a.ref, b.ref));
  const waitingFor = groupBy(
    ordered.flatMap((issue) => issue.blockers.map(({ ref }) => ({ ref, issue }))),
    ({ ref }) => ref,
  );
  const judged = ordered.map((issue): Candidate => {
    const { ref, title, url, labels } = issue;
    const obstacles = obstaclesTo(issue);
    const waiting = (waitingFor.get(ref) ?? []).map((each) => each.issue);
    const reasons =
      obstacles.length > 0
        ? obstacles.map(([, text]) => ({ text, points: 0 }))
        : reasonsFor(issue, waiting, now);
    const score = reasons.reduce((sum, { points }) => sum + points, 0);
    return { ref, title, url, labels, standing: obstacles[0]?.[0] ?? "ready", rank: null, score, reasons };
  });
  const ready = judged.filter(({ standing }) => standing === "ready").sort((a, b) => b.score - a.score);
  return [
    ...ready.map((issue, n) => ({ ...issue, rank: n + 1 })),
    ...judged.filter(({ standing }) => standing !== "ready"),
  ];
}
