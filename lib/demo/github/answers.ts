import { DIRECTION_FILES } from "@/lib/github/targets";
import { FOUNDED_DAYS_AGO, repoFiles } from "../story/files";
import { fullName, OWNER, REPOS, type Repo } from "../story/job";
import { DAY } from "../time";
import { idOf, itemNode, itemPage, LOGIN, remarkNode, type Site } from "./nodes";

type Variables = Record<string, string | number | null | undefined>;
type Reply = { data: object | null; errors?: object[] };

const notFound = (...path: string[]): object => ({
  type: "NOT_FOUND",
  path,
  message: "Could not resolve it.",
});
const NO_REPOSITORY: Reply = { data: { repository: null }, errors: [notFound("repository")] };

function repoNamed(owner: Variables[string], name: Variables[string]): Repo | undefined {
  return owner === OWNER ? REPOS.find((repo) => repo === name) : undefined;
}

function direction(repo: Repo, founded: Date): object {
  const files = repoFiles(repo);
  const byFile = (node: (text: string | undefined) => object | null): object =>
    Object.fromEntries(DIRECTION_FILES.map((path, n) => [`file${n}`, node(files[path])]));
  return {
    ...byFile((text) => (text ? { text } : null)),
    defaultBranchRef: {
      name: "main",
      target: byFile((text) => ({ nodes: text ? [{ committedDate: founded }] : [] })),
    },
  };
}

function live(site: Site, variables: Variables): Reply {
  const data: Record<string, object | null> = {};
  const errors: object[] = [];
  for (let n = 0; `owner${n}` in variables; n++) {
    const [key, at] = [`r${n}`, variables[`at${n}`]];
    const repo = repoNamed(variables[`owner${n}`], variables[`name${n}`]);
    if (!repo) {
      data[key] = null;
      errors.push(notFound(key));
    } else if (typeof at === "number") {
      const item = site.world.find(repo, at);
      data[key] = { issueOrPullRequest: item ? itemNode(site, item) : null };
      if (!item) errors.push(notFound(key, "issueOrPullRequest"));
    } else if (at) {
      const pulls = site.world.items.filter((item) => item.repo === repo && item.pull?.branch === at);
      data[key] = { pullRequests: itemPage(site, pulls) };
    } else data[key] = direction(repo, new Date(site.startedAt - FOUNDED_DAYS_AGO * DAY));
  }
  return { data, errors };
}

function backlog(site: Site, { owner0, name0 }: Variables): Reply {
  const repo = repoNamed(owner0, name0);
  if (!repo) return NO_REPOSITORY;
  const open = site.world.items.filter((item) => item.repo === repo && !item.closedAt);
  const issues = itemPage(
    site,
    open.filter(({ pull }) => !pull),
  );
  const pullRequests = itemPage(
    site,
    open.filter(({ pull }) => pull),
  );
  return { data: { repository: { nameWithOwner: fullName(repo), isArchived: false, issues, pullRequests } } };
}

function target(site: Site, { owner, name, number }: Variables): Reply {
  const item = site.world.find(repoNamed(owner, name) ?? "", Number(number));
  if (!item) return NO_REPOSITORY;
  const repository = {
    nameWithOwner: fullName(item.repo),
    visibility: "PRIVATE",
    item: itemNode(site, item),
  };
  return { data: { repository } };
}

/** `id` is an item's for a new comment, and the comment's own for an edit. */
function comment(site: Site, { id, body }: Variables): Reply {
  const item = site.world.items.find((one) => `${id}/`.startsWith(`${idOf(one)}/`));
  if (item && id === idOf(item)) site.world.remark(item, LOGIN, "");
  const remark = item?.remarks.at(Number(String(id).split("/")[2] ?? -1));
  if (!item || !remark) return { data: { result: null }, errors: [notFound("result")] };
  remark.body = String(body);
  const node = remarkNode(site, item, remark);
  return { data: { result: { commentEdge: { node }, issueComment: node } } };
}

const OPERATIONS = new Map<string, (site: Site, variables: Variables) => Reply>([
  ["Viewer", () => ({ data: { viewer: { login: LOGIN } } })],
  ["Live", live],
  ["Backlog", backlog],
  ["Target", target],
  ["AddStatus", comment],
  ["EditStatus", comment],
]);

/** Goes by the operation's name and its variables. */
export function answerGraphql(site: Site, query: string, variables: Variables): Reply {
  const name = /^\s*(?:query|mutation) (\w+)/.exec(query)?.[1] ?? "";
  const unknown = { data: null, errors: [{ message: `The demo's GitHub has no answer to ${name}.` }] };
  return OPERATIONS.get(name)?.(site, variables) ?? unknown;
}
