import { fullName } from "../story/job";
import type { Item, Remark, World } from "./world";

// Each node has every field that any of Watchbill's queries selects, which spares the demo a GraphQL engine.

export const LOGIN = "skerry-agents";

export interface Site {
  world: World;
  url: string;
  startedAt: number;
}

const page = <T>(nodes: T[]): object => ({
  totalCount: nodes.length,
  pageInfo: { hasNextPage: false, endCursor: null },
  nodes,
});

export const idOf = ({ repo, number }: Item): string => `${repo}/${number}`;

function urlOf({ url }: Site, { repo, number, pull }: Item): string {
  return `${url}/${fullName(repo)}/${pull ? "pull" : "issues"}/${number}`;
}

function stateOf({ closedAt, pull }: Item): string {
  return closedAt ? (pull ? "MERGED" : "CLOSED") : "OPEN";
}

export function remarkNode(site: Site, item: Item, remark: Remark): object {
  const { author, body, at, verdict } = remark;
  const index = item.remarks.indexOf(remark);
  return {
    id: `${idOf(item)}/${index}`,
    url: `${urlOf(site, item)}#remark-${index}`,
    ...{ author: { login: author }, body, createdAt: at, submittedAt: at, state: verdict },
    ...{ viewerDidAuthor: author === LOGIN, viewerCanUpdate: author === LOGIN },
  };
}

function linkedNode(site: Site, item: Item): object {
  const { number, title, closedAt, repo } = item;
  const closers = closedAt ? site.world.pullsClosing(item) : [];
  return {
    ...{ number, title, closedAt, state: stateOf(item), issueState: stateOf(item) },
    __typename: item.pull ? "PullRequest" : "Issue",
    repository: { nameWithOwner: fullName(repo) },
    timelineItems: page(closers.map((pull) => ({ closer: linkedNode(site, pull) }))),
    blockedBy: page(item.blockedBy.map((blocker) => linkedNode(site, blocker))),
  };
}

function rollupOf({ checks, checkedAt }: NonNullable<Item["pull"]>): object {
  const outcomes = Object.values(checks);
  const runs = Object.entries(checks).map(([name, conclusion]) => ({
    ...{ __typename: "CheckRun", name, conclusion, startedAt: checkedAt },
    status: conclusion ? "COMPLETED" : "IN_PROGRESS",
    completedAt: conclusion && checkedAt,
  }));
  const state = outcomes.includes("FAILURE") ? "FAILURE" : outcomes.includes(null) ? "PENDING" : "SUCCESS";
  return { state, contexts: page(runs) };
}

function pullFields(site: Site, item: Item, pull: NonNullable<Item["pull"]>): object {
  const reviews = item.remarks.filter(({ verdict }) => verdict);
  const nodes = reviews.map((review) => remarkNode(site, item, review));
  return {
    ...{ prState: stateOf(item), isDraft: pull.draft, isCrossRepository: false, mergeable: "MERGEABLE" },
    ...{ headRefName: pull.branch, baseRefName: "main", mergedAt: item.closedAt },
    reviewDecision: reviews.at(-1)?.verdict ?? "REVIEW_REQUIRED",
    reviews: page(nodes),
    latestOpinionatedReviews: page(nodes.slice(-1)),
    closingIssuesReferences: page([linkedNode(site, pull.closes)]),
    statusCheckRollup: rollupOf(pull),
  };
}

export function itemNode(site: Site, item: Item): object {
  const { body, createdAt, closedAt, milestone = null, pull } = item;
  const comments = item.remarks.filter(({ verdict }) => !verdict);
  return {
    ...linkedNode(site, item),
    ...{ id: idOf(item), url: urlOf(site, item), body, createdAt, milestone, closed: closedAt !== null },
    author: { login: item.author },
    stateReason: closedAt && "COMPLETED",
    labels: page(item.labels.map((name) => ({ name }))),
    assignees: page(item.assignees.map((login) => ({ login }))),
    comments: page(comments.map((comment) => remarkNode(site, item, comment))),
    subIssues: page([]),
    projectItems: page([]),
    closedByPullRequestsReferences: page(site.world.pullsClosing(item).map((one) => linkedNode(site, one))),
    ...(pull && pullFields(site, item, pull)),
  };
}

export function itemPage(site: Site, items: readonly Item[]): object {
  return page(items.map((item) => itemNode(site, item)));
}
