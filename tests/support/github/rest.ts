import {
  branchOf,
  closedAtOf,
  type FoundRepo,
  findRepo,
  hashOf,
  headOf,
  isOpen,
  LONG_AGO,
  linkedIssues,
  splitRef,
  userOf,
  type View,
  type WorldIssue,
  type WorldPull,
} from "./world";

export interface Reply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

export const ok = (body: unknown): Reply => ({ status: 200, body });
export const NOT_FOUND: Reply = { status: 404, body: { message: "Not Found" } };
export const FORBIDDEN: Reply = {
  status: 403,
  body: { message: "Resource not accessible by personal access token" },
};
const moved = (location: string): Reply => ({
  status: 301,
  body: { message: "Moved Permanently" },
  headers: { location },
});

export function answerRest(view: View, url: URL): Reply {
  const [, name, path = ""] = /^\/repos\/([^/]+\/[^/]+)(\/.*)?$/.exec(url.pathname) ?? [];
  const at = name ? findRepo(view, name) : null;
  if (!at) return NOT_FOUND;
  if (at.name.toLowerCase() !== name!.toLowerCase())
    return moved(`${url.origin}/repos/${at.name}${path}${url.search}`);
  if (view.denied(at.name)) return FORBIDDEN;

  const [, area, id = "", ...rest] = path.split("/");
  const { files = {}, pulls = [] } = at.repo;
  if (!area) return ok({ full_name: at.name, default_branch: at.repo.defaultBranch ?? "main" });
  if (area === "contents") {
    if (!id)
      return ok(Object.entries(files).map(([name, { text }]) => ({ type: "file", name, sha: hashOf(text) })));
    const file = files[id];
    if (!file) return NOT_FOUND;
    return ok({ type: "file", encoding: "base64", content: Buffer.from(file.text).toString("base64") });
  }
  if (area === "commits" && !id) {
    const file = files[url.searchParams.get("path") ?? ""];
    return ok(file ? [{ commit: { committer: { date: file.changedAt ?? LONG_AGO } } }] : []);
  }
  if (area === "commits") {
    const pull = pulls.find((candidate) => headOf(candidate) === id);
    return pull ? checksReply(pull, rest[0], url) : NOT_FOUND;
  }
  if (area === "pulls" && !id) {
    const head = url.searchParams.get("head")?.replace(/^[^:]*/, (owner) => owner.toLowerCase());
    const matching = pulls
      .filter(
        (pull) =>
          !head || `${(pull.fork ?? at.name).split("/")[0]!.toLowerCase()}:${branchOf(pull)}` === head,
      )
      .filter((pull) => url.searchParams.get("state") === "all" || isOpen(pull))
      .sort((a, b) => b.number - a.number);
    return ok(page(matching, url).map((pull) => pullJson(at, pull)));
  }
  if (view.denied(at.name, Number(id))) return FORBIDDEN;
  return itemReply(view, at, Number(id), [area, ...rest].join("/"), url);
}

function itemReply(view: View, at: FoundRepo, number: number, route: string, url: URL): Reply {
  const pull = at.repo.pulls?.find((candidate) => candidate.number === number);
  const issue = at.repo.issues?.find((candidate) => candidate.number === number);
  const item = pull ?? issue;
  if (!item) return NOT_FOUND;
  if (issue?.deleted) return { status: 410, body: { message: "This issue was deleted" } };
  if (issue?.transferredTo) {
    const to = splitRef(issue.transferredTo, at.name);
    return route === "issues" ? moved(`${url.origin}/repos/${to.repo}/issues/${to.number}`) : NOT_FOUND;
  }
  const link = itemJson(at, item).html_url;
  if (route === "issues") return ok({ ...itemJson(at, item), pull_request: pull && { html_url: link } });
  if (route === "issues/comments") {
    const comments = (item.comments ?? []).map((comment, index) => ({
      user: userOf(comment.author),
      body: comment.body,
      created_at: comment.at ?? LONG_AGO,
      html_url: `${link}#issuecomment-${index + 1}`,
    }));
    return ok(page(comments, url));
  }
  if (route === "issues/dependencies/blocked_by" && issue && !view.world.lacks?.includes("blockedBy")) {
    return ok(page(linkedIssues(view, at.name, issue.blockedBy), url).map((to) => itemJson(to.at, to.issue)));
  }
  if (route === "pulls" && pull) {
    const mergeable = { mergeable: true, conflicting: false, unknown: null }[pull.mergeable ?? "mergeable"];
    return ok({ ...pullJson(at, pull), mergeable });
  }
  if (route === "pulls/reviews" && pull) {
    const reviews = (pull.reviews ?? []).map((review, index) => ({
      user: userOf(review.author),
      state: review.state.toUpperCase(),
      body: review.body ?? "",
      submitted_at: review.state === "pending" ? undefined : (review.at ?? LONG_AGO),
      html_url: `${link}#pullrequestreview-${index + 1}`,
    }));
    return ok(page(reviews, url));
  }
  return NOT_FOUND;
}

function checksReply({ checks = [], statuses = [] }: WorldPull, route: string | undefined, url: URL): Reply {
  if (route === "status") {
    const listed = statuses.map(({ context, state, at = LONG_AGO }) => ({ context, state, created_at: at }));
    const failed = statuses.some(({ state }) => state === "failure" || state === "error");
    const passed = statuses.length > 0 && statuses.every(({ state }) => state === "success");
    const state = failed ? "failure" : passed ? "success" : "pending";
    return ok({ state, total_count: listed.length, statuses: page(listed, url) });
  }
  if (route !== "check-runs") return NOT_FOUND;
  const suites = checks.map((run) => `${run.workflow}/${run.event}`);
  const runs = checks.map((run, index) => ({
    name: run.name,
    status: run.conclusion ? "completed" : (run.status ?? "in_progress"),
    conclusion: run.conclusion ?? null,
    started_at: run.status === "queued" ? null : (run.at ?? LONG_AGO),
    completed_at: run.conclusion ? (run.at ?? LONG_AGO) : null,
    app: { slug: "github-actions" },
    check_suite: { id: suites.indexOf(suites[index]!) + 1 },
  }));
  return ok({ total_count: runs.length, check_runs: page(runs, url) });
}

function itemJson(at: FoundRepo, item: WorldIssue | WorldPull) {
  const isPull = at.repo.pulls?.includes(item as WorldPull);
  const issue = item as WorldIssue;
  return {
    number: item.number,
    title: item.title ?? `Number ${item.number}`,
    body: item.body ?? null,
    html_url: `https://github.com/${at.name}/${isPull ? "pull" : "issues"}/${item.number}`,
    user: userOf(item.author),
    state: isOpen(item) ? "open" : "closed",
    state_reason: issue.stateReason ?? (isPull || isOpen(item) ? null : "completed"),
    closed_at: closedAtOf(item),
    assignees: (item.assignees ?? []).map((login) => userOf(login)),
    comments: item.comments?.length ?? 0,
    issue_dependencies_summary: isPull ? undefined : { total_blocked_by: issue.blockedBy?.length ?? 0 },
  };
}

function pullJson(at: FoundRepo, pull: WorldPull) {
  return {
    ...itemJson(at, pull),
    draft: pull.state === "draft",
    merged_at: pull.state === "merged" ? closedAtOf(pull) : null,
    head: { ref: branchOf(pull), sha: headOf(pull) },
    base: { ref: pull.baseBranch ?? at.repo.defaultBranch ?? "main" },
  };
}

function page<T>(items: T[], url: URL): T[] {
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
  const start = (Number(url.searchParams.get("page") ?? 1) - 1) * size;
  return items.slice(start, start + size);
}
