import type { z } from "zod";
import { summariseChecks } from "../ci";
import { present } from "../clean";
import { COMMENTS_KEPT, latestRemarks, type Remark, verdictOf } from "../conversation";
import type { Ref, RefFacts } from "../model";
import { formatRef, parseRef } from "../refs";
import { type Get, unlessMissing } from "./client";
import { type Headline, mergeableOf, whereIs } from "./headline";
import {
  type CheckPage,
  checkRunsShape,
  type Issue,
  issueShape,
  type Pull,
  pullShape,
  remarksShape,
  repoShape,
  statusesShape,
} from "./shapes";

type Linked = NonNullable<RefFacts["blockers"]>[number];

const PAGE = 100;
const MAX_CHECK_PAGES = 3;
const MAX_CLOSED_ISSUES = 3;
const CLOSES = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? {1,3}([\w./:#-]{1,200}\d)/gi;

/** Fills in `facts` as it goes, so that what was read before a failure is kept. */
export async function addDetails(get: Get, headline: Headline): Promise<void> {
  const { ref, facts } = headline;
  if ("issue" in headline) {
    facts.blockers = await readBlockers(get, ref, headline.issue);
    facts.comments = latestRemarks(await readComments(get, ref, headline.issue.comments));
  } else if (headline.pull.state === "open") {
    await addPullDetails(get, ref, facts);
  }
}

async function addPullDetails(get: Get, ref: Ref, facts: RefFacts): Promise<void> {
  // A branch's pull request came from a list, which has neither mergeability nor a count of comments.
  const pull = await get(`${ref.repo}/pulls/${ref.number}`, pullShape);
  facts.mergeable = mergeableOf(pull);

  const commit = `${ref.repo}/commits/${pull.head.sha}`;
  const lists = await Promise.all([
    readChecks(get, `${commit}/check-runs`, checkRunsShape),
    readChecks(get, `${commit}/status`, statusesShape),
  ]);
  const complete = lists.every((list) => list && list.checks.length >= list.total);
  facts.ci = summariseChecks(
    present(lists).flatMap(({ checks }) => checks),
    complete,
  );

  const reviews = await unlessMissing(
    get(`${ref.repo}/pulls/${ref.number}/reviews?per_page=${PAGE}`, remarksShape),
  );
  if (reviews && reviews.length < PAGE) facts.review = verdictOf(reviews);
  facts.comments = latestRemarks([...(await readComments(get, ref, pull.comments)), ...(reviews ?? [])]);

  for (const named of await namedAsClosed(get, ref.repo, pull)) {
    const issue = await unlessMissing(get(`${named.repo}/issues/${named.number}`, issueShape));
    if (!issue || issue.pull_request) continue;
    const blockers = await readBlockers(get, whereIs(issue, named.repo), issue);
    facts.closes.push({ ...linkedFacts(issue, named.repo), blockers });
  }
}

async function readChecks(get: Get, path: string, shape: z.ZodType<CheckPage>): Promise<CheckPage | null> {
  const list = await unlessMissing(get(`${path}?per_page=${PAGE}`, shape));
  for (let page = 2; list && page <= MAX_CHECK_PAGES && list.checks.length < list.total; page++) {
    list.checks.push(...(await get(`${path}?per_page=${PAGE}&page=${page}`, shape)).checks);
  }
  return list;
}

/** Comments are listed oldest first, so the latest are on the last page, or the last two. */
async function readComments(get: Get, { repo, number }: Ref, count: number | null): Promise<Remark[]> {
  if (count === 0) return [];
  const pageOf = (position: number): number => Math.max(1, Math.ceil(position / PAGE));
  const pages = new Set([pageOf((count ?? 0) - COMMENTS_KEPT + 1), pageOf(count ?? 0)]);
  const path = `${repo}/issues/${number}/comments?per_page=${PAGE}`;
  const lists = await Promise.all(
    [...pages].map((page) => unlessMissing(get(`${path}&page=${page}`, remarksShape))),
  );
  return present(lists).flat();
}

async function readBlockers(get: Get, { repo, number }: Ref, issue: Issue): Promise<Linked[] | null> {
  const total = issue.issue_dependencies_summary?.total_blocked_by;
  if (total === 0) return [];
  const path = `${repo}/issues/${number}/dependencies/blocked_by?per_page=${PAGE}`;
  const blockers = await unlessMissing(get(path, issueShape.array()));
  return blockers && blockers.length >= (total ?? 0)
    ? blockers.map((other) => linkedFacts(other, repo))
    : null;
}

/** REST does not list what a pull request closes, so its description is read as GitHub reads it. */
async function namedAsClosed(get: Get, repo: string, pull: Pull): Promise<Ref[]> {
  const host = URL.canParse(pull.html_url) ? new URL(pull.html_url).hostname : undefined;
  const words = [...pull.body.matchAll(CLOSES)]
    .map(([, text = ""]) => text)
    .filter((text) => /[#/]/.test(text));
  const named = present([...new Set(words)].map((text) => parseRef(text, repo, host)));
  if (named.length === 0) return [];
  const { default_branch } = pull.base.repo ?? (await get(repo, repoShape));
  return pull.base.ref === default_branch ? named.slice(0, MAX_CLOSED_ISSUES) : [];
}

function linkedFacts(issue: Issue, askedRepo: string): Linked {
  const open = issue.state === "open";
  const ref = formatRef(whereIs(issue, askedRepo));
  return { ref, title: issue.title, open, closedAt: open ? null : issue.closed_at, closedBy: null };
}
