import { z } from "zod";

/** An issue or pull request. A ref always includes its repository, as `owner/name`. */
export interface Ref {
  repo: string;
  number: number;
}

export const ciSchema = z.object({
  state: z.enum(["passing", "failing", "pending", "none", "unknown"]),
  /** Every current check that is not passing, with its conclusion in lower case. */
  notPassing: z.array(z.object({ name: z.string(), conclusion: z.string(), at: z.string().nullable() })),
  total: z.number(),
});

const linkedSchema = z.object({
  ref: z.string(),
  title: z.string(),
  open: z.boolean(),
  closedAt: z.string().nullable(),
  /** The pull request (as a ref) or commit that closed it. */
  closedBy: z.string().nullable(),
});

export const refFactsSchema = z.object({
  /** `owner/name#number`, as GitHub names it now. */
  ref: z.string(),
  type: z.enum(["issue", "pull-request"]),
  title: z.string(),
  body: z.string(),
  url: z.string(),
  author: z.string().nullable(),
  state: z.enum(["open", "draft", "merged", "closed"]),
  stateReason: z.string().nullable(),
  closedAt: z.string().nullable(),
  closedBy: z.string().nullable(),
  assignees: z.array(z.string()),
  /** Null when they could not be read. */
  blockers: z.array(linkedSchema).nullable(),
  /** The issues a pull request closes, with their own blockers. */
  closes: z.array(linkedSchema.extend({ blockers: z.array(linkedSchema).nullable() })),
  branch: z.string().nullable(),
  baseBranch: z.string().nullable(),
  review: z.enum(["approved", "changes-requested", "required", "none", "unknown"]).nullable(),
  mergeable: z.enum(["mergeable", "conflicting", "unknown"]).nullable(),
  ci: ciSchema.nullable(),
  /** The latest comments and reviews, oldest first. */
  comments: z.array(z.object({ author: z.string(), at: z.string(), body: z.string(), url: z.string() })),
});
export type RefFacts = z.infer<typeof refFactsSchema>;

export const githubFailureSchema = z.object({
  cause: z.enum(["not-found", "denied", "bad-token", "rate-limited", "timeout", "down", "not-connected"]),
  message: z.string(),
  remedy: z.string(),
});
export type GithubFailure = z.infer<typeof githubFailureSchema>;

/** A failed read keeps the last good value, so that it can be shown with its age. */
export interface Reading<T> {
  value: T | null;
  /** When `value` was read, as ISO time. */
  readAt: string | null;
  failure: GithubFailure | null;
  /** It is the cache's answer, given because GitHub's was not waited for. */
  cached?: boolean;
}

export interface DirectionFile {
  path: string;
  text: string;
  changedAt: string | null;
}

export interface RepoFacts {
  defaultBranch: string;
  /** Those of the vision, roadmap and agent rules that exist on the default branch. */
  direction: DirectionFile[];
}

export interface LiveQuery {
  refs: readonly Ref[];
  /** Branches whose newest pull request is wanted. */
  branches: readonly { repo: string; branch: string }[];
  /** Repositories whose direction files are wanted. */
  repos: readonly string[];
}

export interface LiveAnswer {
  /** Keyed by `formatRef`. */
  refs: Map<string, Reading<RefFacts>>;
  /** Keyed by `repo:branch`. A reading with neither value nor failure means the branch has no pull request. */
  branches: Map<string, Reading<RefFacts>>;
  repos: Map<string, Reading<RepoFacts>>;
}
