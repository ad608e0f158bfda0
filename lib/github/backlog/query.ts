import { optionalUnless, type Query, repoVariables } from "../graphql/query";

export const ISSUES_PER_PAGE = 50;
export const MAX_PAGES = 6;

const NUMBERED = "number repository { nameWithOwner }";
const NEWEST = "states: [OPEN], orderBy: { field: UPDATED_AT, direction: DESC }";
const STATES = `{ totalCount nodes { ${NUMBERED} state } }`;

/** One page of open issues. The first, whose `after` is null, also has the open pull requests. */
export function backlogQuery(repo: string, after: string | null, lacking: ReadonlySet<string>): Query {
  const optional = optionalUnless(lacking);
  const pulls = `pullRequests(first: 100, ${NEWEST}) { totalCount nodes {
    number title body url isDraft isCrossRepository headRefName
    ${optional("closingIssuesReferences", `(first: 10) { nodes { ${NUMBERED} } }`)} } }`;
  const query = `query Backlog($owner0: String!, $name0: String!, $after: String) {
    repository(owner: $owner0, name: $name0) { nameWithOwner isArchived
      issues(first: ${ISSUES_PER_PAGE}, after: $after, ${NEWEST}) { totalCount pageInfo { hasNextPage endCursor } nodes {
        number title body url createdAt milestone { title dueOn }
        labels(first: 50) { nodes { name } }
        assignees(first: 10) { nodes { login } }
        ${optional("blockedBy", `(first: 50) ${STATES}`)}
        ${optional("subIssues", `(first: 100) ${STATES}`)}
        ${optional("closedByPullRequestsReferences", `(first: 10) ${STATES}`)} } }
      ${after === null ? pulls : ""} } }`;
  return { query, variables: { ...repoVariables(repo, 0), after } };
}
