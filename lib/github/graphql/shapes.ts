import { z } from "zod";
import { type Check, statusCheck } from "../ci";
import { bodyText, commentText, itemNumber, line, login, moment, orNull, webUrl, word } from "../clean";
import { formatRef } from "../refs";

/** Any node can be null, where GitHub refused it, and so can the connection. */
export function connection<T>(
  node: z.ZodType<T>,
): z.ZodType<{ totalCount?: number; nodes: (T | null)[] } | null> {
  return orNull(z.object({ totalCount: z.number().optional(), nodes: z.array(orNull(node)) }));
}

export const numbered = z.object({ number: itemNumber, repository: z.object({ nameWithOwner: line }) });

export function refOf({ number, repository }: z.infer<typeof numbered>): string {
  return formatRef({ repo: repository.nameWithOwner, number });
}

const closer = z.union([numbered.transform(refOf), z.object({ oid: line }).transform(({ oid }) => oid)]);

const linked = numbered.extend({
  title: line,
  issueState: z.enum(["OPEN", "CLOSED"]),
  closedAt: moment,
  timelineItems: connection(z.object({ closer: orNull(closer) })),
});
export type LinkedNode = z.infer<typeof linked>;

const blocked = linked.extend({ blockedBy: connection(linked) });
export type BlockedNode = z.infer<typeof blocked>;

const remark = z.object({ author: login, body: commentText, url: webUrl });

const item = numbered.extend({
  title: line,
  body: bodyText,
  url: webUrl,
  author: login,
  closedAt: moment,
  assignees: connection(login),
  comments: connection(
    remark.extend({ createdAt: moment }).transform((node) => ({ ...node, at: node.createdAt })),
  ),
});
export type ItemNode = z.infer<typeof item>;

const checkRun = z
  .object({
    name: line,
    status: word,
    conclusion: orNull(word),
    startedAt: moment,
    completedAt: moment,
    checkSuite: z.unknown().optional(),
  })
  .transform(
    (run): Check => ({
      name: run.name,
      // The suite is selected down to its app, workflow and event, and nothing else.
      origin: JSON.stringify(run.checkSuite ?? null),
      outcome: run.conclusion ?? run.status,
      startedAt: run.startedAt,
      endedAt: run.completedAt,
    }),
  );

const statusContext = z
  .object({ context: line, state: word, createdAt: moment })
  .transform(({ context, state, createdAt }) => statusCheck(context, state, createdAt));

export const rollupNode = z.object({
  state: word,
  contexts: z.object({
    pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: orNull(z.string()) }),
    nodes: z.array(orNull(z.union([checkRun, statusContext]))),
  }),
});

const issueNode = item.extend({
  ...blocked.shape,
  __typename: z.literal("Issue"),
  stateReason: orNull(word),
});
export type IssueNode = z.infer<typeof issueNode>;

export const pullNode = item.extend({
  __typename: z.literal("PullRequest"),
  prState: z.enum(["OPEN", "CLOSED", "MERGED"]),
  isDraft: z.boolean(),
  isCrossRepository: z.boolean().catch(false),
  headRefName: orNull(line),
  baseRefName: orNull(line),
  reviewDecision: orNull(word),
  mergeable: word.pipe(z.enum(["mergeable", "conflicting", "unknown"])).catch("unknown"),
  reviews: connection(
    remark
      .extend({ state: word, submittedAt: moment })
      .transform((node) => ({ ...node, at: node.submittedAt })),
  ),
  latestOpinionatedReviews: connection(z.object({ author: login, state: word })),
  closingIssuesReferences: connection(blocked),
  /** Null means no checks. Undefined means that it was left out or malformed. */
  statusCheckRollup: rollupNode.nullish().catch(undefined),
});
export type PullNode = z.infer<typeof pullNode>;

export const refNode = z.discriminatedUnion("__typename", [issueNode, pullNode]);
