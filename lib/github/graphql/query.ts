import { COMMENTS_KEPT } from "../conversation";
import { DIRECTION_FILES, type Target } from "../targets";

export interface Query {
  query: string;
  variables: Record<string, string | number | null>;
}

/** Fields that an older Enterprise Server lacks. One unknown field invalidates a whole query. */
export const OPTIONAL_FIELDS = [
  "blockedBy",
  "stateReason",
  "closingIssuesReferences",
  "latestOpinionatedReviews",
  "statusCheckRollup",
  "workflowRun",
  "event",
  "subIssues",
  "closedByPullRequestsReferences",
] as const;
type OptionalField = (typeof OPTIONAL_FIELDS)[number];
type Optional = (field: OptionalField, selection?: string) => string;

const REMARK = "author { login } body url";
const ITEM = `number title body url closedAt author { login } repository { nameWithOwner }
  assignees(first: 10) { nodes { login } }
  comments(last: ${COMMENTS_KEPT}) { nodes { ${REMARK} createdAt } }`;
// `state` has a different type on issues and pull requests, so it needs an alias on each.
const LINKED = `fragment Linked on Issue {
  number title issueState: state closedAt repository { nameWithOwner }
  timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) { nodes { ... on ClosedEvent { closer {
    __typename ... on PullRequest { number repository { nameWithOwner } } ... on Commit { oid } } } } } }`;
const BLOCKERS = "(first: 20) { totalCount nodes { ...Linked } }";
const DIRECTION = [
  ...DIRECTION_FILES.map(
    (path, n) => `file${n}: object(expression: "HEAD:${path}") { ... on Blob { text } }`,
  ),
  "defaultBranchRef { name target { ... on Commit {",
  ...DIRECTION_FILES.map(
    (path, n) => `file${n}: history(first: 1, path: "${path}") { nodes { committedDate } }`,
  ),
  "} } }",
].join("\n");

export function optionalUnless(lacking: ReadonlySet<string>): Optional {
  return (field, selection = "") => (lacking.has(field) ? "" : field + selection);
}

function rollup(optional: Optional, page: string): string {
  const run = optional("workflowRun", ` { ${optional("event")} workflow { name } }`);
  return optional(
    "statusCheckRollup",
    ` { state contexts(${page}) { pageInfo { hasNextPage endCursor } nodes { __typename
      ... on CheckRun { name status conclusion startedAt completedAt checkSuite { app { slug } ${run} } }
      ... on StatusContext { context state createdAt } } } }`,
  );
}

function fragments(optional: Optional): Record<string, string> {
  const blockers = optional("blockedBy", BLOCKERS);
  return {
    Issue: `fragment Issue on Issue { __typename ${ITEM} ...Linked ${optional("stateReason")} ${blockers} }`,
    Pull: `fragment Pull on PullRequest { __typename ${ITEM}
      prState: state isDraft isCrossRepository headRefName baseRefName reviewDecision mergeable
      reviews(last: ${COMMENTS_KEPT}) { nodes { ${REMARK} state submittedAt } }
      ${optional("latestOpinionatedReviews", "(first: 50) { nodes { state author { login } } }")}
      ${optional("closingIssuesReferences", `(first: 5) { nodes { ...Linked ${blockers} } }`)}
      ${rollup(optional, "first: 100")} }`,
    Linked: LINKED,
  };
}

function selectionOf(target: Target, n: number): string {
  if (target.kind === "ref") return `issueOrPullRequest(number: $at${n}) { ...Issue ...Pull }`;
  if (target.kind === "repo") return DIRECTION;
  const newest = "first: 3, orderBy: { field: CREATED_AT, direction: DESC }";
  return `pullRequests(headRefName: $at${n}, ${newest}) { nodes { ...Pull } }`;
}

function declare(variables: Query["variables"]): string {
  return Object.entries(variables)
    .map(([name, value]) => `$${name}: ${typeof value === "number" ? "Int" : "String"}!`)
    .join(", ");
}

export function repoVariables(repo: string, n: number): Query["variables"] {
  const [owner = "", name = ""] = repo.split("/");
  return { [`owner${n}`]: owner, [`name${n}`]: name };
}

/** The answer to target `n` is under `r{n}`. Names and numbers travel only as variables. */
export function batchQuery(targets: readonly Target[], lacking: ReadonlySet<string>): Query {
  const variables: Query["variables"] = {};
  const parts = targets.map((target, n) => {
    Object.assign(variables, repoVariables(target.repo, n));
    if (target.kind !== "repo") variables[`at${n}`] = target.kind === "ref" ? target.number : target.branch;
    return `r${n}: repository(owner: $owner${n}, name: $name${n}) { ${selectionOf(target, n)} }`;
  });
  let query = `query Live(${declare(variables)}) {\n${parts.join("\n")}\n}`;
  // An unused fragment is an error too.
  for (const [name, text] of Object.entries(fragments(optionalUnless(lacking)))) {
    if (query.includes(`...${name} `)) query += `\n${text}`;
  }
  return { query, variables };
}

export function checksQuery(
  repo: string,
  number: number,
  after: string,
  lacking: ReadonlySet<string>,
): Query {
  const variables = { ...repoVariables(repo, 0), number, after };
  const checks = rollup(optionalUnless(lacking), "first: 100, after: $after");
  const query = `query Checks(${declare(variables)}) {
    repository(owner: $owner0, name: $name0) { issueOrPullRequest(number: $number) { ... on PullRequest { ${checks} } } } }`;
  return { query, variables };
}
