import { GraphQLError } from "graphql";
import {
  branchOf,
  closedAtOf,
  type FoundRepo,
  idOf,
  isOpen,
  LONG_AGO,
  linkedIssues,
  mayEdit,
  splitRef,
  userOf,
  type View,
  type WorldIssue,
  type WorldProject,
  type WorldPull,
} from "./world";

export const forbidden = () =>
  new GraphQLError("Resource not accessible by personal access token", { extensions: { type: "FORBIDDEN" } });

export function repositoryNode(view: View, at: FoundRepo): object {
  const { issues = [], pulls = [], files = {}, defaultBranch = "main" } = at.repo;
  const item = ({ number }: { number: number }) => {
    if (view.denied(at.name, number)) return forbidden();
    const pull = pulls.find((candidate) => candidate.number === number);
    if (pull) return pullNode(view, at, pull);
    const issue = issues.find((candidate) => candidate.number === number);
    if (issue && !issue.transferredTo && !issue.deleted) return issueNode(view, at, issue);
    const message = `Could not resolve to an issue or pull request with the number of ${number}.`;
    return new GraphQLError(message, { extensions: { type: "NOT_FOUND" } });
  };
  return {
    nameWithOwner: at.name,
    visibility: at.repo.private ? "PRIVATE" : "PUBLIC",
    isArchived: at.repo.archived ?? false,
    issues: ({ states }: { states?: string[] }) =>
      issues
        .filter((issue) => !issue.transferredTo && !issue.deleted)
        .filter((issue) => !states || states.includes(isOpen(issue) ? "OPEN" : "CLOSED"))
        .sort((a, b) => b.number - a.number)
        .map(item),
    issueOrPullRequest: item,
    pullRequest: item,
    pullRequests: (args: { headRefName?: string; states?: string[]; orderBy?: { direction: string } }) =>
      pulls
        .filter((pull) => !args.headRefName || branchOf(pull) === args.headRefName)
        .filter((pull) => !args.states || args.states.includes(pullState(pull)))
        .sort((a, b) => (args.orderBy?.direction === "DESC" ? b.number - a.number : a.number - b.number))
        .map((pull) => (view.denied(at.name, pull.number) ? forbidden() : pullNode(view, at, pull))),
    object: ({ expression }: { expression: string }) => {
      const file = files[expression.replace(/^HEAD:/, "")];
      return file ? { __typename: "Blob", text: file.text, isTruncated: false } : null;
    },
    defaultBranchRef: {
      name: defaultBranch,
      target: {
        __typename: "Commit",
        history: ({ path }: { path: string }) =>
          files[path] ? [{ committedDate: files[path].changedAt ?? LONG_AGO }] : [],
      },
    },
  };
}

function projectItemNode(project: WorldProject): object {
  if (project.access === "none") return forbidden();
  const id = idOf(project);
  const options = project.options?.map((name) => ({ id: `${id}:${name}`, name }));
  const noField = "Could not resolve to a Unions::ProjectV2FieldConfiguration with the name Status";
  return {
    id,
    fieldValueByName: project.status && {
      __typename: "ProjectV2ItemFieldSingleSelectValue",
      optionId: `${id}:${project.status}`,
    },
    project: {
      id: `${id}:project`,
      title: project.title,
      closed: project.closed ?? false,
      field: options
        ? { __typename: "ProjectV2SingleSelectField", id: `${id}:field`, options }
        : new GraphQLError(noField, { extensions: { type: "NOT_FOUND" } }),
    },
  };
}

function itemNode(view: View, at: FoundRepo, item: WorldIssue | WorldPull, kind: "issues" | "pull") {
  const url = `https://github.com/${at.name}/${kind}/${item.number}`;
  return {
    id: idOf(item),
    closed: !isOpen(item),
    labels: (item.labels ?? []).map((name) => ({ name })),
    projectItems: ({ includeArchived }: { includeArchived: boolean }) =>
      (item.projects ?? []).filter(({ archived }) => includeArchived || !archived).map(projectItemNode),
    number: item.number,
    title: item.title ?? `Number ${item.number}`,
    body: item.body ?? "",
    url,
    author: userOf(item.author),
    closedAt: closedAtOf(item),
    repository: { nameWithOwner: at.name },
    assignees: (item.assignees ?? []).map((login) => userOf(login)),
    comments: (item.comments ?? []).map((comment, index) => ({
      id: idOf(comment),
      viewerDidAuthor: comment.author === view.login,
      viewerCanUpdate: mayEdit(view, at, comment),
      author: userOf(comment.author),
      body: comment.body,
      createdAt: comment.at ?? LONG_AGO,
      url: `${url}#issuecomment-${index + 1}`,
    })),
  };
}

function issueNode(view: View, at: FoundRepo, issue: WorldIssue): object {
  const pull = issue.closedBy?.includes("#") ? splitRef(issue.closedBy, at.name) : null;
  const closer = pull
    ? { __typename: "PullRequest", number: pull.number, repository: { nameWithOwner: pull.repo } }
    : issue.closedBy && { __typename: "Commit", oid: issue.closedBy };
  const linked = (refs?: string[]) =>
    linkedIssues(view, at.name, refs).map((link) =>
      view.denied(link.at.name, link.issue.number) ? forbidden() : issueNode(view, link.at, link.issue),
    );
  return {
    ...itemNode(view, at, issue, "issues"),
    __typename: "Issue",
    state: isOpen(issue) ? "OPEN" : "CLOSED",
    stateReason: issue.stateReason?.toUpperCase() ?? (isOpen(issue) ? null : "COMPLETED"),
    timelineItems: closer || !isOpen(issue) ? [{ __typename: "ClosedEvent", closer }] : [],
    createdAt: issue.createdAt ?? LONG_AGO,
    milestone: issue.milestone,
    blockedBy: () => (issue.blockersHidden ? forbidden() : linked(issue.blockedBy)),
    subIssues: () => linked(issue.subIssues),
    closedByPullRequestsReferences: () => openPullsClosing(view, at, issue),
  };
}

function openPullsClosing(view: View, at: FoundRepo, issue: WorldIssue): object[] {
  const named = `${at.name}#${issue.number}`;
  return Object.entries(view.world.repos).flatMap(([name, repo]) =>
    (repo.pulls ?? [])
      .filter(
        (pull) =>
          isOpen(pull) && pull.closes?.some((ref) => (ref.startsWith("#") ? name + ref : ref) === named),
      )
      .map((pull) => pullNode(view, { name, repo }, pull)),
  );
}

function pullState(pull: WorldPull): string {
  return isOpen(pull) ? "OPEN" : pull.state!.toUpperCase();
}

function pullNode(view: View, at: FoundRepo, pull: WorldPull): object {
  const item = itemNode(view, at, pull, "pull");
  const reviews = (pull.reviews ?? []).map((review, index) => ({
    author: userOf(review.author),
    state: review.state.toUpperCase(),
    body: review.body ?? "",
    submittedAt: review.state === "pending" ? null : (review.at ?? LONG_AGO),
    url: `${item.url}#pullrequestreview-${index + 1}`,
  }));
  const opinions = reviews.filter((review) => review.state !== "COMMENTED" && review.state !== "PENDING");
  return {
    ...item,
    __typename: "PullRequest",
    state: pullState(pull),
    isDraft: pull.state === "draft",
    isCrossRepository: Boolean(pull.fork),
    headRefName: branchOf(pull),
    baseRefName: pull.baseBranch ?? at.repo.defaultBranch ?? "main",
    reviewDecision: pull.reviewDecision?.toUpperCase(),
    mergeable: (pull.mergeable ?? "mergeable").toUpperCase(),
    reviews,
    latestOpinionatedReviews: [...new Map(opinions.map((review) => [review.author?.login, review])).values()],
    closingIssuesReferences: () =>
      linkedIssues(view, at.name, pull.closes).map((link) => issueNode(view, link.at, link.issue)),
    statusCheckRollup: rollupNode(pull),
  };
}

/** Like GitHub's, the rollup keeps superseded runs and lets them colour its state. */
function rollupNode({ checks = [], statuses = [], checksHidden }: WorldPull): object | null {
  const outcomes = [
    ...checks.map((run) => run.conclusion ?? "pending"),
    ...statuses.map(({ state }) => state),
  ];
  if (outcomes.length === 0) return null;
  const failed = outcomes.some((outcome) => !["success", "neutral", "skipped", "pending"].includes(outcome));
  const runs = checks.map((run) => ({
    __typename: "CheckRun",
    name: run.name,
    status: run.conclusion ? "COMPLETED" : (run.status ?? "in_progress").toUpperCase(),
    conclusion: run.conclusion?.toUpperCase(),
    startedAt: run.status === "queued" ? null : (run.at ?? LONG_AGO),
    completedAt: run.conclusion ? (run.at ?? LONG_AGO) : null,
    checkSuite: {
      app: { slug: "github-actions" },
      workflowRun: { event: run.event ?? "pull_request", workflow: { name: run.workflow ?? "CI" } },
    },
  }));
  return {
    state: failed ? "FAILURE" : outcomes.includes("pending") ? "PENDING" : "SUCCESS",
    contexts: [
      ...(checksHidden ? runs.map(forbidden) : runs),
      ...statuses.map(({ context, state, at = LONG_AGO }) => ({
        __typename: "StatusContext",
        context,
        state: state.toUpperCase(),
        createdAt: at,
      })),
    ],
  };
}
