import type { GithubFailure, LiveAnswer, LiveQuery, Reading, RefFacts, RepoFacts } from "./model";
import { formatBranch, formatRef, parseRef, repoSchema } from "./refs";

/** One thing to read. `key` is its key in a `LiveAnswer` and in the cache; the three kinds cannot collide. */
export type Target = { key: string; repo: string } & (
  | { kind: "ref"; number: number }
  | { kind: "branch"; branch: string }
  | { kind: "repo" }
);

export type Facts = RefFacts | RepoFacts;

/** What a read found: a value, a failure, both (it was cut short), or neither (no pull request). */
export interface Outcome<T = Facts> {
  value: T | null;
  failure: GithubFailure | null;
}

export const DIRECTION_FILES = ["VISION.md", "ROADMAP.md", "AGENTS.md", "CLAUDE.md"] as const;

export function refTarget(repo: string, number: number): Target {
  return { kind: "ref", key: formatRef({ repo, number }), repo: repo.toLowerCase(), number };
}

export function branchTarget(repo: string, branch: string): Target {
  return { kind: "branch", key: formatBranch({ repo, branch }), repo: repo.toLowerCase(), branch };
}

/** Without duplicates, and in the order given, which is taken as the order of need. */
export function targetsOf({ refs, branches, repos }: LiveQuery): Target[] {
  const all: Target[] = [
    ...refs.map(({ repo, number }) => refTarget(repo, number)),
    ...branches.map(({ repo, branch }) => branchTarget(repo, branch)),
    ...repos.map((repo): Target => ({ kind: "repo", key: repo.toLowerCase(), repo: repo.toLowerCase() })),
  ];
  return [...new Map(all.map((target) => [target.key, target])).values()];
}

/** One impossible variable would make GitHub refuse the whole batch. */
export function couldExist(target: Target): boolean {
  if (repoSchema.safeParse(target.repo).data !== target.repo) return false;
  if (target.kind === "ref") return parseRef(target.key, null) !== null;
  return target.kind === "repo" || /^[^\p{Cc}\p{Cs}]{1,255}$/u.test(target.branch);
}

export function answerOf(
  targets: readonly Target[],
  readingOf: (target: Target) => Reading<Facts> | undefined,
): LiveAnswer {
  const collect = <T extends Facts>(kind: Target["kind"]): Map<string, Reading<T>> =>
    new Map(
      targets.flatMap((target) => {
        const reading = target.kind === kind && readingOf(target);
        return reading ? [[target.key, reading as Reading<T>] as const] : [];
      }),
    );
  return { refs: collect("ref"), branches: collect("branch"), repos: collect("repo") };
}
