import { z } from "zod";
import { type Check, statusCheck } from "../ci";
import { bodyText, commentText, itemNumber, line, login, moment, orNull, webUrl, word } from "../clean";
import type { Remark } from "../conversation";
import type { Ref } from "../model";
import { parseRef } from "../refs";

/** An item's link is where its present repository and number show, after a rename or a transfer. */
export function refOfItem(htmlUrl: string): Ref | null {
  return URL.canParse(htmlUrl) ? parseRef(htmlUrl, null, new URL(htmlUrl).hostname) : null;
}

const item = z.object({
  number: itemNumber,
  title: line,
  body: bodyText,
  html_url: webUrl,
  user: login,
  state: z.enum(["open", "closed"]),
  closed_at: moment,
  assignees: z.array(login).catch([]),
  /** A count, which lists leave out. */
  comments: orNull(z.int().nonnegative()),
});
export type Item = z.infer<typeof item>;

export const issueShape = item.extend({
  state_reason: orNull(word),
  pull_request: orNull(z.object({})),
  issue_dependencies_summary: orNull(z.object({ total_blocked_by: z.number() })),
});
export type Issue = z.infer<typeof issueShape>;

export const pullShape = item.extend({
  draft: z.boolean().catch(false),
  merged: z.boolean().catch(false),
  merged_at: moment,
  mergeable: orNull(z.boolean()),
  head: z.object({ ref: line, sha: z.string().regex(/^\w{1,64}$/) }),
  base: z.object({ ref: line, repo: orNull(z.object({ default_branch: line })) }),
});
export type Pull = z.infer<typeof pullShape>;

export const remarksShape = z.array(
  z
    .object({
      user: login,
      body: commentText,
      html_url: webUrl,
      created_at: moment,
      submitted_at: moment,
      state: word.optional(),
    })
    .transform(
      ({ user, body, html_url, created_at, submitted_at, state }): Remark => ({
        author: user,
        body,
        url: html_url,
        at: submitted_at ?? created_at,
        state,
      }),
    ),
);

export interface CheckPage {
  total: number;
  checks: Check[];
}

const checkRun = z
  .object({
    name: line,
    status: word,
    conclusion: orNull(word),
    started_at: moment,
    completed_at: moment,
    check_suite: orNull(z.object({ id: z.number() })),
  })
  .transform(
    (run): Check => ({
      name: run.name,
      origin: `suite ${run.check_suite?.id}`,
      outcome: run.conclusion ?? run.status,
      startedAt: run.started_at,
      endedAt: run.completed_at,
    }),
  );

export const checkRunsShape = z
  .object({ total_count: z.number(), check_runs: z.array(checkRun) })
  .transform((page): CheckPage => ({ total: page.total_count, checks: page.check_runs }));

/** The combined `state` is left alone: it says `pending` when there are no statuses. */
export const statusesShape = z
  .object({
    total_count: z.number(),
    statuses: z.array(z.object({ context: line, state: word, created_at: moment })),
  })
  .transform(
    (page): CheckPage => ({
      total: page.total_count,
      checks: page.statuses.map(({ context, state, created_at }) => statusCheck(context, state, created_at)),
    }),
  );

export const repoShape = z.object({ default_branch: line });
