import { z } from "zod";
import { webUrl } from "@/lib/github/clean";
import { down, failureOf, GithubError } from "@/lib/github/failures";
import { formatRef } from "@/lib/github/refs";
import { MARKER } from "../compose";
import { type Attempt, lookAt, mutate, type Plan, type Progress } from "./step";

const commentSchema = z.object({ id: z.string(), url: webUrl });
const listedSchema = commentSchema.extend({
  body: z.string(),
  viewerDidAuthor: z.boolean(),
  viewerCanUpdate: z.boolean(),
});
type Listed = z.infer<typeof listedSchema>;

const PAGE = {
  fields: `id comments(first: 100, after: $after) {
    pageInfo { hasNextPage endCursor } nodes { id url body viewerDidAuthor viewerCanUpdate } }`,
  // Strict, since a comment that could not be read may be the one.
  shape: z.object({
    id: z.string(),
    comments: z.object({
      pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
      nodes: z.array(listedSchema),
    }),
  }),
};

const ADD = `mutation AddStatus($id: ID!, $body: String!) {
  result: addComment(input: { subjectId: $id, body: $body }) { commentEdge { node { id url } } } }`;
const added = z.object({ commentEdge: z.object({ node: commentSchema }) });

const EDIT = `mutation EditStatus($id: ID!, $body: String!) {
  result: updateIssueComment(input: { id: $id, body: $body }) { issueComment { id url } } }`;
const edited = z.object({ issueComment: commentSchema });

/** Anyone can copy the marker, so it counts only on the token's own comment. */
async function findComment({
  link,
  post,
  knownCommentId,
}: Attempt): Promise<{ subjectId: string; ours?: Listed }> {
  const page: { after: string | null } = { after: null };
  for (;;) {
    const { item } = await lookAt(link, post, { ...PAGE, ...page });
    const { nodes, pageInfo } = item.comments;
    const ours = nodes.find((comment) =>
      comment.viewerDidAuthor
        ? comment.id === knownCommentId || comment.body.startsWith(MARKER)
        : comment.id === knownCommentId && comment.viewerCanUpdate,
    );
    if (ours || !pageInfo.hasNextPage) return { subjectId: item.id, ours };
    page.after = pageInfo.endCursor;
  }
}

function done({ id, url }: z.infer<typeof commentSchema>, detail: string): Progress {
  return { state: "done", detail, comment: { id, url } };
}

/** It always looks first: an earlier attempt may have posted without hearing so, and anyone may have deleted. */
export async function planComment(attempt: Attempt): Promise<Plan> {
  const { link, post } = attempt;
  const { body } = post;
  const { subjectId, ours } = await findComment(attempt);
  if (ours?.body === body) return done(ours, "Found on GitHub, with this text.");
  return {
    async write() {
      if (!ours) {
        const result = await mutate(
          link,
          { query: ADD, variables: { id: subjectId, body } },
          added,
          formatRef(post),
        );
        return done(result.commentEdge.node, "Posted.");
      }
      const result = await mutate(
        link,
        { query: EDIT, variables: { id: ours.id, body } },
        edited,
        "the comment",
      ).catch((error: unknown) => {
        const deleted = failureOf(error).cause === "not-found";
        throw deleted ? new GithubError(down("the comment vanished as it was being edited")) : error;
      });
      return done(result.issueComment, "Edited the earlier comment.");
    },
  };
}
