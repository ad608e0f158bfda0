import { z } from "zod";
import { itemNumber, line, login, moment, orNull, present, webUrl } from "../clean";
import { connection, numbered, refOf } from "../graphql/shapes";
import { formatRef } from "../refs";
import type { Dependency, OpenIssue, OpenPull } from "./model";
import { namedBlockers, namedClosings } from "./wording";

const stated = connection(numbered.extend({ state: z.string() }));
/** The description is only searched for refs, and never stored. */
const item = z.object({ number: itemNumber, title: line, body: z.string().catch(""), url: webUrl });

const issueNode = item.extend({
  createdAt: moment,
  milestone: orNull(z.object({ title: line, dueOn: moment })),
  labels: connection(z.object({ name: line })),
  assignees: connection(login),
  blockedBy: stated,
  subIssues: stated,
  closedByPullRequestsReferences: stated,
});

const pullNode = item.extend({
  isDraft: z.boolean().catch(false),
  isCrossRepository: z.boolean().catch(false),
  headRefName: orNull(line),
  closingIssuesReferences: connection(numbered),
});

export const backlogPage = z.object({
  nameWithOwner: line,
  isArchived: z.boolean().catch(false),
  issues: z.object({
    totalCount: z.number(),
    pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: orNull(z.string()) }),
    nodes: z.array(orNull(issueNode)),
  }),
  pullRequests: z.object({ totalCount: z.number(), nodes: z.array(orNull(pullNode)) }).optional(),
});
export type BacklogPage = z.infer<typeof backlogPage>;

export const LINK_FIELDS = ["blockedBy", "subIssues", "closedByPullRequestsReferences"] as const;

interface Place {
  repo: string;
  enterpriseHost?: string;
  /** What this GitHub does not have cannot hide a blocker. */
  lacking: ReadonlySet<string>;
}

function dependencies(links: z.infer<typeof stated>): Dependency[] {
  return present(links?.nodes).map((node) => ({ ref: refOf(node), open: node.state === "OPEN" }));
}

function isWhole(links: z.infer<typeof stated>): boolean {
  return links !== null && present(links.nodes).length >= (links.totalCount ?? links.nodes.length);
}

export function openIssue(
  node: z.infer<typeof issueNode>,
  { repo, enterpriseHost, lacking }: Place,
): OpenIssue {
  const { number, title, url, createdAt, milestone } = node;
  const ref = formatRef({ repo, number });
  return {
    ...{ ref, title, url, createdAt, milestone },
    labels: present(node.labels?.nodes).map(({ name }) => name),
    assignees: present(node.assignees?.nodes),
    blockedBy: dependencies(node.blockedBy),
    subIssues: dependencies(node.subIssues),
    namedBlockers: namedBlockers(node.body, repo, enterpriseHost).filter((other) => other !== ref),
    pulls: dependencies(node.closedByPullRequestsReferences).flatMap((pull) => (pull.open ? pull.ref : [])),
    withheld:
      !node.assignees ||
      node.assignees.nodes.includes(null) ||
      LINK_FIELDS.some((field) => !lacking.has(field) && !isWhole(node[field])),
  };
}

export function openPull(node: z.infer<typeof pullNode>, { repo, enterpriseHost }: Place): OpenPull {
  const { number, title, url, isDraft: draft } = node;
  // GitHub links "Closes #1" only in a pull request that is aimed at the default branch.
  const closes = [
    ...present(node.closingIssuesReferences?.nodes).map(refOf),
    ...namedClosings(node.body, repo, enterpriseHost),
  ];
  const branch = node.isCrossRepository ? null : node.headRefName;
  return { ref: formatRef({ repo, number }), title, url, draft, branch, closes: [...new Set(closes)] };
}
