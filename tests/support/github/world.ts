import { createHash } from "node:crypto";

/** What the stand-in serves. Tests may change it between reads. Refs are `#12` or `owner/name#12`. */
export interface World {
  /** Keyed by `owner/name`. */
  repos: Record<string, WorldRepo>;
  /** Valid tokens and their logins. By default `TOKEN` belongs to `octocat`. */
  tokens?: Record<string, string>;
  /** Fields that it lacks, like an older Enterprise Server. Without `blockedBy` it has no dependencies route. */
  lacks?: string[];
  /** The token lacks the project scope, so that any query naming a project is refused whole. */
  noProjectScope?: boolean;
}

export interface WorldProject {
  title: string;
  /** Those of its Status field. Without them it has no such field. */
  options?: string[];
  /** The item's own Status. */
  status?: string;
  closed?: boolean;
  archived?: boolean;
  /** What the token may do with it. Default `write`. */
  access?: "none" | "read" | "write";
}

export interface WorldRepo {
  private?: boolean;
  archived?: boolean;
  /** The token may read it, and write nothing. */
  readOnly?: boolean;
  /** Logins that may edit the comments of others. */
  maintainers?: string[];
  /** Default `main`. */
  defaultBranch?: string;
  formerNames?: string[];
  issues?: WorldIssue[];
  pulls?: WorldPull[];
  files?: Record<string, { text: string; changedAt?: string }>;
}

export interface WorldComment {
  /** Null for a deleted account. */
  author: string | null;
  body: string;
  at?: string;
}

export interface WorldItem {
  number: number;
  title?: string;
  body?: string;
  author?: string | null;
  closedAt?: string;
  assignees?: string[];
  comments?: WorldComment[];
  locked?: boolean;
  labels?: string[];
  /** Its item in each project. */
  projects?: WorldProject[];
}

export interface WorldIssue extends WorldItem {
  /** Default `open`. */
  state?: "open" | "closed";
  stateReason?: "completed" | "not_planned" | "duplicate" | "reopened";
  /** A pull request's ref, or a commit id. */
  closedBy?: string;
  blockedBy?: string[];
  subIssues?: string[];
  createdAt?: string;
  milestone?: { title: string; dueOn?: string };
  /** The token may read the issue, but not what blocks it. */
  blockersHidden?: boolean;
  transferredTo?: string;
  deleted?: boolean;
}

export interface WorldPull extends WorldItem {
  /** Default `open`. */
  state?: "open" | "draft" | "merged" | "closed";
  branch?: string;
  baseBranch?: string;
  /** The `owner/name` of the fork that holds the branch. */
  fork?: string;
  closes?: string[];
  /** By default null, as when no rule requires a review. */
  reviewDecision?: "approved" | "changes_requested" | "review_required";
  reviews?: WorldReview[];
  /** Default `mergeable`. */
  mergeable?: "mergeable" | "conflicting" | "unknown";
  checks?: WorldCheck[];
  statuses?: { context: string; state: "success" | "failure" | "error" | "pending"; at?: string }[];
  /** As for a fine-grained token: the rollup's state can be read, but its check runs cannot. */
  checksHidden?: boolean;
}

export interface WorldReview {
  author: string;
  state: "approved" | "changes_requested" | "commented" | "dismissed" | "pending";
  body?: string;
  at?: string;
}

export interface WorldCheck {
  name: string;
  /** In lower case, such as `success`, `failure` or `timed_out`. Without one the run has not finished. */
  conclusion?: string;
  status?: "queued" | "in_progress";
  /** When it started and, if it has a conclusion, ended. */
  at?: string;
  workflow?: string;
  event?: string;
}

export const TOKEN = ["ghp", "StandIn".padEnd(36, "0")].join("_");
export const LONG_AGO = "2026-01-01T00:00:00Z";

export interface FoundRepo {
  name: string;
  repo: WorldRepo;
}

/** Who is asking, and what the stand-in was told to refuse them. */
export interface View {
  world: World;
  login: string | null;
  denied: (repo: string, number?: number) => boolean;
}

export function findRepo({ world, login }: View, wanted: string): FoundRepo | null {
  const entry = Object.entries(world.repos).find(([name, repo]) =>
    [name, ...(repo.formerNames ?? [])].some((known) => known.toLowerCase() === wanted.toLowerCase()),
  );
  return entry && (login || !entry[1].private) ? { name: entry[0], repo: entry[1] } : null;
}

export function splitRef(ref: string, home: string): { repo: string; number: number } {
  const [repo, number] = ref.split("#");
  return { repo: repo || home, number: Number(number) };
}

/** The issues that refs name, leaving out those that the caller cannot see. */
export function linkedIssues(view: View, home: string, refs: string[] = []) {
  return refs.flatMap((ref) => {
    const { repo, number } = splitRef(ref, home);
    const at = findRepo(view, repo);
    if (!at) return [];
    const issue = at.repo.issues?.find((candidate) => candidate.number === number);
    if (!issue) throw new Error(`The world links to ${ref}, but has no such issue.`);
    return [{ at, issue }];
  });
}

export const mayEdit = ({ login }: View, { repo }: FoundRepo, comment: WorldComment): boolean =>
  comment.author === login || (repo.maintainers ?? []).includes(login ?? "");

const ids = new WeakMap<object, string>();
let lastId = 0;

/** A node id that stays with a thing, whatever is deleted around it. */
export function idOf(thing: object): string {
  if (!ids.has(thing)) ids.set(thing, `N${++lastId}`);
  return ids.get(thing)!;
}

export const hashOf = (text: string): string => createHash("sha1").update(text).digest("hex");
export const headOf = (pull: WorldPull): string => String(pull.number).padStart(40, "a");
export const branchOf = (pull: WorldPull): string => pull.branch ?? `change-${pull.number}`;
export const isOpen = (item: WorldIssue | WorldPull): boolean =>
  item.state !== "closed" && item.state !== "merged";
export const closedAtOf = (item: WorldIssue | WorldPull): string | null =>
  isOpen(item) ? null : (item.closedAt ?? LONG_AGO);
export const userOf = (login: string | null = "octocat") =>
  login === null ? null : { __typename: "User", login };
