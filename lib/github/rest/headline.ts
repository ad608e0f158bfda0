import { ISSUE_ONLY_BLANKS, PULL_ONLY_BLANKS } from "../blanks";
import { UNKNOWN_CI } from "../ci";
import { present } from "../clean";
import type { Ref, RefFacts } from "../model";
import { formatRef } from "../refs";
import type { Get } from "./client";
import { type Issue, type Item, issueShape, type Pull, pullShape, refOfItem } from "./shapes";

/** An item's state, with all that takes further requests still unknown. */
export type Headline = { ref: Ref; facts: RefFacts } & ({ issue: Issue } | { pull: Pull });

export function whereIs(item: Item, askedRepo: string): Ref {
  return refOfItem(item.html_url) ?? { repo: askedRepo, number: item.number };
}

export async function refHeadline(get: Get, repo: string, number: number): Promise<Headline> {
  const issue = await get(`${repo}/issues/${number}`, issueShape);
  const ref = whereIs(issue, repo);
  if (issue.pull_request) return pullHeadline(await get(`${ref.repo}/pulls/${ref.number}`, pullShape), ref);
  const facts: RefFacts = {
    ...commonFacts(issue, ref),
    ...PULL_ONLY_BLANKS,
    type: "issue",
    state: issue.state,
    stateReason: issue.state_reason,
    closedBy: null,
    blockers: null,
  };
  return { ref, facts, issue };
}

export async function branchHeadline(get: Get, repo: string, branch: string): Promise<Headline | null> {
  const search = new URLSearchParams({
    head: `${repo.split("/")[0]}:${branch}`,
    state: "all",
    per_page: "3",
  });
  const pulls = await get(`${repo}/pulls?${search}`, pullShape.array());
  const pull = pulls.find(({ state }) => state === "open") ?? pulls[0];
  return pull ? pullHeadline(pull, whereIs(pull, repo)) : null;
}

export function mergeableOf({ mergeable }: Pull): RefFacts["mergeable"] {
  if (mergeable === null) return "unknown";
  return mergeable ? "mergeable" : "conflicting";
}

function pullHeadline(pull: Pull, ref: Ref): Headline {
  const open = pull.state === "open";
  const ended = pull.merged || pull.merged_at ? "merged" : "closed";
  const facts: RefFacts = {
    ...commonFacts(pull, ref),
    ...ISSUE_ONLY_BLANKS,
    type: "pull-request",
    state: open ? (pull.draft ? "draft" : "open") : ended,
    closes: [],
    branch: pull.head.ref,
    baseBranch: pull.base.ref,
    review: "unknown",
    mergeable: open ? mergeableOf(pull) : null,
    ci: UNKNOWN_CI,
  };
  return { ref, facts, pull };
}

function commonFacts(
  item: Item,
  ref: Ref,
): Pick<RefFacts, "ref" | "title" | "body" | "url" | "author" | "closedAt" | "assignees" | "comments"> {
  return {
    ref: formatRef(ref),
    title: item.title,
    body: item.body,
    url: item.html_url,
    author: item.user,
    closedAt: item.state === "open" ? null : item.closed_at,
    assignees: present(item.assignees),
    comments: [],
  };
}
