import { z } from "zod";
import { itemNumber, orNull, present } from "../clean";
import { formatBranch, formatRef, repoSchema } from "../refs";

const repository = orNull(z.object({ full_name: repoSchema }).transform(({ full_name }) => full_name));
const branch = orNull(z.string().max(255));
const numbered = orNull(z.object({ number: itemNumber }));
const run = z.object({ head_branch: branch, pull_requests: z.array(numbered).catch([]) });

const payloadSchema = z.object({
  action: z.string().catch(""),
  repository,
  issue: numbered,
  pull_request: orNull(z.object({ number: itemNumber, head: orNull(z.object({ ref: branch })) })),
  check_run: orNull(z.object({ check_suite: orNull(run), pull_requests: z.array(numbered).catch([]) })),
  check_suite: orNull(run),
  workflow_run: orNull(run),
  branches: z.array(orNull(z.object({ name: branch }))).catch([]),
});

/** The other end of a link has its repository beside it, where that is not the event's own. */
const LINKED = ["blocked_issue", "blocking_issue", "parent_issue", "sub_issue"];
const CHECK_EVENTS = ["check_run", "check_suite", "workflow_run", "status"];
const BACKLOG_EVENTS = ["issues", "issue_dependencies", "sub_issues", "milestone", "label", "repository"];
const BACKLOG_PULL_ACTIONS = ["opened", "reopened", "closed", "edited"];

export const backlogHint = (repo: string): string => `backlog:${repo}`;
/** A check on a fork's pull request names no pull request, so all of the repository's are looked at. */
export const checksHint = (repo: string): string => `checks:${repo}`;

export function repoOfPayload(payload: Record<string, unknown>): string | null {
  return repository.parse(payload.repository);
}

/** What an event makes worth reading again: refs, branches and the two kinds above. Nothing that it says is believed. */
export function hintsOf(event: string, payload: Record<string, unknown>): string[] {
  const {
    action,
    repository: repo,
    issue,
    pull_request: pull,
    branches,
    ...checks
  } = payloadSchema.parse(payload);
  if (!repo) return [];
  const runs = present([checks.check_run?.check_suite ?? null, checks.check_suite, checks.workflow_run]);
  const items = present([
    issue,
    pull,
    ...(checks.check_run?.pull_requests ?? []),
    ...runs.flatMap((each) => each.pull_requests),
  ]);
  const names = [
    pull?.head?.ref,
    ...runs.map((each) => each.head_branch),
    ...branches.map((each) => each?.name),
  ];
  const linked = LINKED.flatMap((field) => {
    const other = numbered.parse(payload[field]);
    return other ? { repo: repository.parse(payload[`${field}_repo`]) ?? repo, number: other.number } : [];
  });
  const changesBacklog =
    BACKLOG_EVENTS.includes(event) || (event === "pull_request" && BACKLOG_PULL_ACTIONS.includes(action));
  const hints = [
    ...items.map(({ number }) => formatRef({ repo, number })),
    ...names.flatMap((name) => (name ? formatBranch({ repo, branch: name }) : [])),
    ...linked.flatMap((ref) => [formatRef(ref), backlogHint(ref.repo)]),
    ...(changesBacklog ? [backlogHint(repo)] : []),
    ...(CHECK_EVENTS.includes(event) ? [checksHint(repo)] : []),
  ];
  return [...new Set(hints)];
}
