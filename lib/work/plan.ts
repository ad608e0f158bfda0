import { backlogPoints } from "@/lib/github/backlog/fetch";
import type { Credential } from "@/lib/github/credential";
import { GLANCE_POINTS } from "@/lib/github/glance";
import { dueAt, POINTS, periodOf, SHARES } from "@/lib/github/schedule";
import { couldExist, type Target } from "@/lib/github/targets";
import { backlogHint, checksHint } from "@/lib/github/webhook/hints";
import { targetOf } from "@/lib/lanes/github";
import { isWhole } from "./knowledge";
import { isOver, repoOfRef } from "./refs";
import type { Survey } from "./survey";

const BACKLOG_AT_MOST_EVERY_MS = 2 * 60_000;
/** They are read side by side, and a webhook waits for them. */
export const BACKLOGS_AT_ONCE = 4;
const MAX_NAMED_BLOCKERS = 150;
const GLANCES_PER_REQUEST = 75;

export interface Plan {
  lanes: Target[];
  glances: string[];
  backlogs: string[];
}

/** The lanes' pull requests, and those of their issues and of blockers in a text that no backlog settles. */
function watchedRefs({ lanes, known }: Survey): string[] {
  const shown = lanes.flatMap(({ issue, pulls }) => [
    ...pulls.map(({ ref }) => ref),
    ...(issue && !known.issues.has(issue.ref) ? [issue.ref] : []),
  ]);
  const named = [
    ...lanes.flatMap(({ blockers }) => blockers.flatMap(({ ref, by }) => (by === "text" ? ref : []))),
    ...[...known.issues.values()].flatMap(({ namedBlockers }) => namedBlockers),
  ].filter((ref) => {
    const backlog = known.backlogs.get(repoOfRef(ref))?.value;
    return !known.issues.has(ref) && !(backlog?.repo === repoOfRef(ref) && isWhole(backlog));
  });
  return [...new Set([...shown, ...[...new Set(named)].slice(0, MAX_NAMED_BLOCKERS)])];
}

/** No request costs less than a point. */
function glancePoints(count: number): number {
  return count * GLANCE_POINTS + Math.ceil(count / GLANCES_PER_REQUEST);
}

export function pointsOf({ lanes, glances, backlogs }: Plan, survey: Survey): number {
  const costs = [
    ...lanes.map(({ kind }) => POINTS[kind]),
    ...backlogs.map((repo) => backlogPoints(survey.backlogs.get(repo))),
  ];
  return costs.reduce((sum, cost) => sum + cost, glancePoints(glances.length));
}

/** What polling owes now. `firstAt` is when anything was or will be due. */
export function planPolling(survey: Survey, credential: Credential, now: Date): Plan & { firstAt: number } {
  const refs = watchedRefs(survey);
  const glanceEvery = periodOf(glancePoints(refs.length), SHARES.glances);
  const glanceAt = (ref: string, everyMs: number): number =>
    dueAt(survey.glances.get(ref), credential, everyMs);
  // Those that are nearly due go along, or each would drift off into a request of its own.
  const anyDue = refs.some((ref) => glanceAt(ref, glanceEvery) <= now.getTime());

  const round = pointsOf({ lanes: [], glances: [], backlogs: survey.repos }, survey);
  const backlogEvery = periodOf(round, SHARES.backlogs, BACKLOG_AT_MOST_EVERY_MS);
  const backlogAt = (repo: string): number => dueAt(survey.backlogs.get(repo), credential, backlogEvery);
  const due = survey.repos
    .filter((repo) => backlogAt(repo) <= now.getTime())
    .sort((a, b) => backlogAt(a) - backlogAt(b));
  return {
    lanes: [],
    glances: anyDue ? refs.filter((ref) => glanceAt(ref, glanceEvery * 0.75) <= now.getTime()) : [],
    backlogs: due.slice(0, BACKLOGS_AT_ONCE),
    firstAt: Math.min(...refs.map((ref) => glanceAt(ref, glanceEvery)), ...survey.repos.map(backlogAt)),
  };
}

/** Of all that the webhooks named, only what Watchbill follows anyway. */
export function planHinted(survey: Survey, hints: ReadonlySet<string>): Plan {
  const touched = survey.lanes.filter(({ names, issue, pulls, blockers }) =>
    [...names, ...[issue, ...pulls, ...blockers].map((item) => item?.ref ?? "")].some((name) =>
      hints.has(name),
    ),
  );
  const targets = touched
    .flatMap(({ stakes }) => stakes.flatMap(({ lane }) => targetOf(lane) ?? []))
    .filter(couldExist);
  const theirPulls = new Set(touched.flatMap(({ pulls }) => pulls.map(({ ref }) => ref)));
  const hasNewChecks = (ref: string): boolean =>
    hints.has(checksHint(repoOfRef(ref))) && !isOver(survey.known.item(ref));
  return {
    lanes: [...new Map(targets.map((target) => [target.key, target])).values()],
    glances: watchedRefs(survey).filter((ref) => hints.has(ref) || theirPulls.has(ref) || hasNewChecks(ref)),
    backlogs: survey.repos.filter((repo) =>
      [repo, survey.known.backlogs.get(repo)?.value?.repo].some(
        (name) => name && hints.has(backlogHint(name)),
      ),
    ),
  };
}
