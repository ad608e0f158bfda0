import { groupBy } from "@/lib/core/group";
import { namedBlockers } from "@/lib/github/backlog/wording";
import type { Reading, RefFacts } from "@/lib/github/model";
import { formatRef } from "@/lib/github/refs";
import { targetOf } from "@/lib/lanes/github";
import { groupByLane } from "@/lib/lanes/groups";
import { namesOf, type PlacedLane } from "@/lib/lanes/names";
import { blockersOf, type Waiting } from "./blockers";
import type { Knowledge } from "./knowledge";
import { inNaturalOrder, isInPlay, isOver } from "./refs";
import type { Stake } from "./team";
import type { Item, Pull, WorkLane } from "./views";

const MAX_PULLS = 5;
const STRONGEST_FIRST: readonly Stake["by"][] = ["claim", "session", "task"];

export interface Sources {
  known: Knowledge;
  /** The lanes' own readings, by the key of their target. */
  readings: ReadonlyMap<string, Reading<RefFacts>>;
  enterpriseHost?: string;
}

/** A lane with all that GitHub says of it, and every name that it goes by. */
export interface Lane extends Omit<WorkLane, "collision" | "handoffs" | "commitments"> {
  names: string[];
  stakes: Stake[];
}

function refOf({ laneRepo: repo, laneNumber: number }: PlacedLane): string | null {
  return repo && number ? formatRef({ repo, number }) : null;
}

function readingOf(lane: PlacedLane, { readings }: Sources): Reading<RefFacts> | undefined {
  return readings.get(targetOf(lane)?.key ?? "");
}

/** The issues and pull requests that one seat's lane leads to. */
function refsOf(lane: PlacedLane, sources: Sources): { issues: string[]; pulls: string[] } {
  const { known } = sources;
  const facts = readingOf(lane, sources)?.value;
  const ref = refOf(lane);
  const own = ref ? known.item(ref) : null;
  if (own?.type === "pull-request") {
    return {
      issues: [...(facts?.closes ?? []).map((issue) => issue.ref), ...known.closedBy(own.ref)],
      pulls: [own.ref],
    };
  }
  const onBranch = lane.laneRepo && lane.laneBranch ? known.pullsOn(lane.laneRepo, lane.laneBranch) : [];
  if (own) {
    const closer = facts?.closedBy?.includes("#") ? [facts.closedBy] : [];
    return { issues: [own.ref], pulls: [...onBranch, ...known.pullsFor(own.ref), ...closer] };
  }
  const pulls = onBranch.length > 0 || !facts ? onBranch : [facts.ref];
  const closes = facts && pulls.includes(facts.ref) ? facts.closes.map((issue) => issue.ref) : [];
  return { issues: [...closes, ...pulls.flatMap(known.closedBy)], pulls };
}

/** The rule of collisions, with the links that only a backlog shows. */
function namesOfStake({ lane }: Stake, sources: Sources): string[] {
  const { issues, pulls } = refsOf(lane, sources);
  const names = namesOf(lane, () => readingOf(lane, sources)?.value ?? null);
  const open = pulls.filter((ref) => isInPlay(sources.known.item(ref)));
  return [...new Set([...names, ...open, ...(open.length > 0 ? issues : [])])];
}

/** A pull request's reading says something of the issues that it closes. */
function issueOf(ref: string, readings: readonly Reading<RefFacts>[], known: Knowledge): Item {
  const item = known.item(ref);
  const heard = readings
    .flatMap(({ value, readAt }) => (value?.closes ?? []).map((issue) => ({ ...issue, readAt })))
    .find((issue) => issue.ref === ref);
  if (!heard || (item.readAt ?? "") >= (heard.readAt ?? "")) return item;
  return {
    ...item,
    type: "issue",
    title: heard.title,
    state: heard.open ? "open" : "closed",
    readAt: heard.readAt,
    failure: null,
  };
}

function waitingOf(
  issue: Item | null,
  readings: readonly Reading<RefFacts>[],
  repo: string,
  { known, enterpriseHost }: Sources,
): Waiting & { whole: boolean } {
  const listed = known.issues.get(issue?.ref ?? "");
  const read = readings.flatMap(({ value, readAt }) => (value ? { ...value, readAt } : []));
  const named = read
    .filter((facts) => isInPlay(facts) && facts.ref !== listed?.ref)
    .flatMap(({ body, ref }) =>
      namedBlockers(body, repo, enterpriseHost).filter((other) => other !== ref && other !== issue?.ref),
    );
  if (listed)
    return { ...listed, namedBlockers: [...listed.namedBlockers, ...named], whole: !listed.withheld };
  const direct = read
    .flatMap((facts) => [facts, ...facts.closes.map((each) => ({ ...each, readAt: facts.readAt }))])
    .find(({ ref }) => ref === issue?.ref);
  // Sub-issues are read with the backlog alone, so without it there may be more.
  return {
    blockedBy: direct?.blockers ?? [],
    subIssues: [],
    namedBlockers: named,
    readAt: direct?.readAt ?? null,
    whole: !issue && readings.some(({ readAt }) => readAt),
  };
}

function openFirst(a: Pull, b: Pull): number {
  return Number(isOver(a)) - Number(isOver(b)) || inNaturalOrder(b.ref, a.ref);
}

function laneOf(main: Stake, stakes: Stake[], names: string[], sources: Sources): Lane {
  const { known } = sources;
  const { laneRepo: repo, projectId } = main.lane;
  const readings = stakes.flatMap(({ lane }) => readingOf(lane, sources) ?? []);
  const refs = [main, ...stakes].map(({ lane }) => refsOf(lane, sources));
  const [issueRef] = refs.flatMap((each) => each.issues);
  const issue = issueRef ? issueOf(issueRef, readings, known) : null;
  const pulls = [...new Set(refs.flatMap((each) => each.pulls))]
    .map(known.pull)
    .sort(openFirst)
    .slice(0, MAX_PULLS);
  const shown = [issue, pulls[0]].flatMap((item) => item ?? []);
  const branch = stakes.find(({ lane }) => lane.laneBranch)?.lane.laneBranch ?? null;

  const subject = issue ?? pulls[0];
  const settled = !repo || (subject !== undefined && isOver(subject));
  const waiting = waitingOf(issue, readings, repo ?? "", sources);
  const pullsRead = issue
    ? known.issues.get(issue.ref)?.withheld === false
    : readings.some(({ readAt }) => readAt);
  const behind = shown.length > 0 ? shown : readings;
  return {
    id: refOf(main.lane) ?? `${repo ?? projectId}:${branch}`,
    repo,
    project: repo ?? main.seat.project.name,
    branch,
    names,
    stakes,
    seats: [...groupBy(stakes, ({ seat }) => seat.id).values()].flatMap((own) => {
      const [stake] = own.toSorted((a, b) => STRONGEST_FIRST.indexOf(a.by) - STRONGEST_FIRST.indexOf(b.by));
      return stake
        ? {
            name: stake.seat.name,
            by: stake.by,
            live: stake.live,
            since: stake.since.toISOString(),
            messageId: stake.messageId,
          }
        : [];
    }),
    issue,
    pulls,
    pullsKnown:
      !repo || pulls.length > 0 || pullsRead || (settled && known.backlogs.get(repo)?.value != null),
    blockers: settled ? [] : blockersOf(waiting, known),
    blockersKnown: settled || waiting.whole,
    readAt: behind.flatMap(({ readAt }) => readAt ?? []).sort()[0] ?? null,
    failure: behind.find(({ failure }) => failure)?.failure ?? null,
  };
}

/** In an order that no change of state disturbs: by project, then by number or branch. */
export function lanesOf(stakes: readonly Stake[], sources: Sources): Lane[] {
  const named = stakes.map((stake) => ({ ...stake, checkout: null, names: namesOfStake(stake, sources) }));
  const groups = groupByLane(named);
  const groupOf = new Map(groups.flatMap((group) => group.names.map((name) => [name, group] as const)));
  const members = groupBy(
    named.toSorted((a, b) => a.since.getTime() - b.since.getTime()),
    ({ names }) => groupOf.get(names[0] ?? ""),
  );
  return [...members]
    .flatMap(([group, own]) => {
      const main = own.find(({ lane }) => lane === group?.lane);
      return group && main ? laneOf(main, own, group.names, sources) : [];
    })
    .sort((a, b) => inNaturalOrder(a.project, b.project) || inNaturalOrder(a.id, b.id));
}
