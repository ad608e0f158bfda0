import type { Change } from "../transcripts/builder";

/** Skerry is a made-up ferry company: its booking service, its shop, and the software on its ships. */
export const REPOS = ["api", "web", "fleet"] as const;
export type Repo = (typeof REPOS)[number];

export const OWNER = "skerry";
export const fullName = (repo: Repo): string => `${OWNER}/${repo}`;

/** One issue, and what the agent who takes it finds and does. */
export interface Job {
  repo: Repo;
  issue: number;
  /** Its pull request, once there is one. */
  pull: number;
  slug: string;
  title: string;
  /** The issue's description. */
  ask: string;
  file: string;
  symbol: string;
  change: Change;
  finding: string;
  decision: string;
  /** The case that its test covers, and how that fails at first. */
  test: string;
  failure: string;
}

export const branchOf = ({ issue, slug }: Job): string => `${issue}-${slug}`;
export const testFileOf = ({ file }: Job): string => file.replace(/\.(\w+)$/, ".test.$1");

type Words = Pick<Job, "ask" | "finding" | "decision" | "test" | "failure">;

/** `code` is a file and its function, then a line before and after the fix. */
export function job(
  [repo, issue, pull]: [Repo, number, number],
  slug: string,
  title: string,
  [file, symbol, before, after]: [string, string, string, string],
  words: Words,
): Job {
  return { repo, issue, pull, slug, title, file, symbol, change: { before, after }, ...words };
}
