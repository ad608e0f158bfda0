import type { RefFacts } from "./model";

/** What an issue has in the fields that only pull requests use. */
export const PULL_ONLY_BLANKS = {
  closes: [],
  branch: null,
  baseBranch: null,
  review: null,
  mergeable: null,
  ci: null,
} satisfies Partial<RefFacts>;

/** What a pull request has in the fields that only issues use. */
export const ISSUE_ONLY_BLANKS = {
  stateReason: null,
  closedBy: null,
  blockers: [],
} satisfies Partial<RefFacts>;
