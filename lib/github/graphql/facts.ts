import { z } from "zod";
import { ISSUE_ONLY_BLANKS, PULL_ONLY_BLANKS } from "../blanks";
import { summariseChecks, UNKNOWN_CI } from "../ci";
import { fileText, line, moment, orNull, present } from "../clean";
import { latestRemarks, verdictOf } from "../conversation";
import type { RefFacts, RepoFacts } from "../model";
import { DIRECTION_FILES } from "../targets";
import {
  type BlockedNode,
  connection,
  type IssueNode,
  type ItemNode,
  type LinkedNode,
  type PullNode,
  refOf,
} from "./shapes";

type Linked = NonNullable<RefFacts["blockers"]>[number];
type Common = Pick<RefFacts, "ref" | "title" | "body" | "url" | "author" | "assignees">;

const DECISIONS = new Map<string | null, RefFacts["review"]>([
  ["approved", "approved"],
  ["changes_requested", "changes-requested"],
  ["review_required", "required"],
]);

function linkedFacts(node: LinkedNode): Linked {
  const open = node.issueState === "OPEN";
  // A reopened issue still has its last closing event.
  const closedBy = open ? null : (node.timelineItems?.nodes.at(-1)?.closer ?? null);
  return { ref: refOf(node), title: node.title, open, closedAt: open ? null : node.closedAt, closedBy };
}

/** A part of the list could read as "nothing blocks it any more", so it is all or unknown. */
function blockersOf({ blockedBy }: BlockedNode): Linked[] | null {
  const seen = present(blockedBy?.nodes);
  return blockedBy && seen.length >= (blockedBy.totalCount ?? blockedBy.nodes.length)
    ? seen.map(linkedFacts)
    : null;
}

function commonFacts(node: ItemNode): Common {
  const { title, body, url, author } = node;
  return { ref: refOf(node), title, body, url, author, assignees: present(node.assignees?.nodes) };
}

export function issueFacts(node: IssueNode): RefFacts {
  const { open, closedAt, closedBy } = linkedFacts(node);
  return {
    ...commonFacts(node),
    ...PULL_ONLY_BLANKS,
    type: "issue",
    state: open ? "open" : "closed",
    stateReason: node.stateReason,
    closedAt,
    closedBy,
    blockers: blockersOf(node),
    comments: latestRemarks(present(node.comments?.nodes)),
  };
}

/** `refused` tells whether GitHub reported an error at or below a field of this pull request. */
export function pullFacts(node: PullNode, refused: (field: string) => boolean): RefFacts {
  const states = { OPEN: node.isDraft ? "draft" : "open", CLOSED: "closed", MERGED: "merged" } as const;
  const closes = present(node.closingIssuesReferences?.nodes);
  return {
    ...commonFacts(node),
    ...ISSUE_ONLY_BLANKS,
    type: "pull-request",
    state: states[node.prState],
    closedAt: node.prState === "OPEN" ? null : node.closedAt,
    closes: closes.map((issue) => ({ ...linkedFacts(issue), blockers: blockersOf(issue) })),
    branch: node.headRefName,
    baseBranch: node.baseRefName,
    review: reviewOf(node, refused("reviewDecision")),
    mergeable: node.prState === "OPEN" ? node.mergeable : null,
    ci: ciOf(node, refused("statusCheckRollup")),
    comments: latestRemarks([...present(node.comments?.nodes), ...present(node.reviews?.nodes)]),
  };
}

/** The decision is null, even after an approval, where no rule requires a review. */
function reviewOf(node: PullNode, refused: boolean): RefFacts["review"] {
  const opinions = (node.latestOpinionatedReviews ?? node.reviews)?.nodes;
  const readable = opinions && !opinions.includes(null) && !refused;
  return DECISIONS.get(node.reviewDecision) ?? (readable ? verdictOf(present(opinions)) : "unknown");
}

function ciOf({ statusCheckRollup: rollup }: PullNode, refused: boolean): RefFacts["ci"] {
  if (!rollup) return rollup === null && !refused ? summariseChecks([], true) : UNKNOWN_CI;
  const { nodes, pageInfo } = rollup.contexts;
  const ci = summariseChecks(present(nodes), !pageInfo.hasNextPage && !nodes.includes(null));
  if (ci.state !== "unknown" || rollup.state === "success") return ci;
  const summary = { name: "GitHub's summary of all runs", conclusion: rollup.state, at: null };
  return { ...ci, notPassing: [...ci.notPassing, summary] };
}

const blob = z.object({ text: fileText }).nullable();
const history = connection(z.object({ committedDate: moment }));
const repoNode = z.looseObject({
  defaultBranchRef: z.object({ name: line, target: orNull(z.record(z.string(), z.unknown())) }).nullable(),
});

export function repoFacts(answer: unknown): RepoFacts {
  const node = repoNode.parse(answer);
  const direction = DIRECTION_FILES.flatMap((path, n) => {
    const text = blob.parse(node[`file${n}`])?.text;
    const changedAt = history.parse(node.defaultBranchRef?.target?.[`file${n}`])?.nodes[0]?.committedDate;
    return text ? [{ path, text, changedAt: changedAt ?? null }] : [];
  });
  // A repository without commits has no default branch.
  return { defaultBranch: node.defaultBranchRef?.name ?? "", direction };
}
