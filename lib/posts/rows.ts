import { createHash } from "node:crypto";
import { mayReadTextOf } from "@/lib/auth/permissions";
import { recordChange } from "@/lib/changes/record";
import type { Context, Runtime } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import type { GithubPost, Prisma, Tx } from "@/lib/db/types";
import { formatRef } from "@/lib/github/refs";
import type { PostState, PostStep, PostTarget, PostView } from "./views";

/** A post belongs to the seat of its checkpoint, and so follows a session that is moved. */
export const WITH_SEAT = { checkpoint: { select: { origin: true, createdAt: true, seat: true } } } as const;
export type Post = Prisma.GithubPostGetPayload<{ include: typeof WITH_SEAT }>;

export interface Step extends PostStep {
  /** The project items that have been dealt with, by id. */
  items?: Record<string, { state: "done" | "skipped" | "failed"; detail: string }>;
}

export function stepsOf(post: Pick<GithubPost, "steps">): Step[] {
  return fromJson<Step[]>(post.steps);
}

export function digestOf(post: GithubPost): string {
  const seen = [formatRef(post), post.body, stepsOf(post).map(({ kind }) => kind)];
  return createHash("sha256").update(JSON.stringify(seen)).digest("hex");
}

export async function updatePost(
  tx: Tx,
  ctx: Runtime,
  post: Post,
  data: Prisma.GithubPostUpdateInput & { state?: PostState },
): Promise<Post> {
  await recordChange(tx, ctx, "post", post.checkpoint.seat.id);
  return tx.githubPost.update({ where: { id: post.id }, data, include: WITH_SEAT });
}

/** An issue has one comment, so an older text must never be sent after a newer. */
export async function replacePosts(
  tx: Tx,
  ctx: Runtime,
  { repo, number }: Pick<GithubPost, "repo" | "number">,
  states: PostState[],
): Promise<void> {
  const older = await tx.githubPost.findMany({
    where: { repo, number, state: { in: states } },
    include: WITH_SEAT,
  });
  for (const post of older) await updatePost(tx, ctx, post, { state: "replaced", dueAt: null });
}

export function presentPost(ctx: Context, post: Post): PostView {
  const { body, text } = post;
  const retrying = post.state === "queued" && post.failures > 0;
  return {
    id: post.id,
    ref: formatRef(post),
    state: post.state as PostState,
    content: mayReadTextOf(ctx.caller, post.checkpoint.seat) ? { body, text, digest: digestOf(post) } : null,
    steps: stepsOf(post).map(({ kind, state, detail }) => ({ kind, state, detail })),
    target: fromJson<PostTarget | null>(post.target),
    commentUrl: post.commentUrl,
    retryAt: retrying ? (post.dueAt?.toISOString() ?? null) : null,
    approvedBy: post.approvedBy,
    approvedAt: post.approvedAt?.toISOString() ?? null,
    createdAt: post.createdAt.toISOString(),
  };
}
