import { present } from "../clean";
import { failureOf, GithubError } from "../failures";
import { askWithinSchema, failureFrom } from "../graphql/ask";
import type { Asker } from "../graphql/outcome";
import type { Outcome } from "../targets";
import type { Backlog } from "./model";
import { backlogQuery, MAX_PAGES } from "./query";
import { type BacklogPage, backlogPage, LINK_FIELDS, openIssue, openPull } from "./shapes";

async function askPage(
  asker: Asker,
  repo: string,
  after: string | null,
  without: readonly string[] = [],
): Promise<BacklogPage> {
  const { data, errors } = await askWithinSchema(asker.link, asker.lacking, (leftOut) =>
    backlogQuery(repo, after, new Set([...leftOut, ...without])),
  );
  const page = backlogPage.safeParse(data?.repository).data;
  if (!page) throw new GithubError(failureFrom(asker.link, errors[0], repo));
  const refused = LINK_FIELDS.filter((field) => errors.some(({ path }) => path.at(-1) === field));
  if (without.length > 0 || refused.length === 0 || !page.issues.nodes.includes(null)) return page;

  // An error in a field that cannot be null takes its whole issue along.
  const bare = await askPage(asker, repo, after, refused);
  const whole = new Map(present(page.issues.nodes).map((issue) => [issue.number, issue]));
  bare.issues.nodes = present(bare.issues.nodes).map((issue) => whole.get(issue.number) ?? issue);
  return bare;
}

async function readPages(asker: Asker, wanted: string, enterpriseHost?: string): Promise<Backlog> {
  const first = await askPage(asker, wanted, null);
  const nodes = present(first.issues.nodes);
  let last = first.issues;
  for (let pages = 1; pages < MAX_PAGES && last.pageInfo.hasNextPage; pages++) {
    last = (await askPage(asker, wanted, last.pageInfo.endCursor ?? "")).issues;
    nodes.push(...present(last.nodes));
  }
  const place = { repo: first.nameWithOwner.toLowerCase(), enterpriseHost, lacking: asker.lacking };
  // By number, so that a comment, which changes GitHub's order, is no change here.
  const issues = [...new Map(nodes.map((node) => [node.number, node])).values()].sort(
    (a, b) => a.number - b.number,
  );
  const pulls = present(first.pullRequests?.nodes).sort((a, b) => a.number - b.number);
  return {
    repo: place.repo,
    archived: first.isArchived,
    issues: issues.map((node) => openIssue(node, place)),
    openIssues: Math.max(last.totalCount, issues.length),
    pulls: pulls.map((node) => openPull(node, place)),
    openPulls: first.pullRequests?.totalCount ?? 0,
    hasDependencies: !asker.lacking.has("blockedBy"),
  };
}

/** All or nothing: a read that breaks off leaves the last whole one in the cache. */
export async function readBacklog(
  asker: Asker,
  repo: string,
  enterpriseHost?: string,
): Promise<Outcome<Backlog>> {
  try {
    return { value: await readPages(asker, repo, enterpriseHost), failure: null };
  } catch (error) {
    return { value: null, failure: failureOf(error) };
  }
}
