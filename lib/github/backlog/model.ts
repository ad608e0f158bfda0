/** An issue that another waits for, as it stood when that one was read. */
export interface Dependency {
  ref: string;
  open: boolean;
}

/** Every ref is `owner/name#number`, in lower case. */
export interface OpenIssue {
  ref: string;
  title: string;
  url: string;
  createdAt: string | null;
  labels: string[];
  assignees: string[];
  milestone: { title: string; dueOn: string | null } | null;
  blockedBy: Dependency[];
  subIssues: Dependency[];
  /** Those that its description says it is blocked by. */
  namedBlockers: string[];
  /** Open pull requests that will close it. */
  pulls: string[];
  /** GitHub withheld some of its blockers, assignees or pull requests. */
  withheld: boolean;
}

export interface OpenPull {
  ref: string;
  title: string;
  url: string;
  draft: boolean;
  /** Null for a fork's, whose name says nothing of this repository's branches. */
  branch: string | null;
  closes: string[];
}

/** A repository's open issues and pull requests: of a large one, those updated last. */
export interface Backlog {
  /** As GitHub names it now. */
  repo: string;
  archived: boolean;
  issues: OpenIssue[];
  openIssues: number;
  pulls: OpenPull[];
  openPulls: number;
  /** False for an Enterprise Server from before issue dependencies. */
  hasDependencies: boolean;
}
