import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { toJson } from "@/lib/db/json";
import type { Tx } from "@/lib/db/types";
import { formatRef } from "@/lib/github/refs";
import { composeBody, type Heading } from "./compose";
import {
  digestOf,
  type Post,
  presentPost,
  replacePosts,
  type Step,
  stepsOf,
  updatePost,
  WITH_SEAT,
} from "./rows";
import { publishable } from "./text";
import { MAX_BODY_LENGTH, OPEN_STATES, type PostState, type PostView, postViewSchema } from "./views";
import { writingEnabled } from "./writing";

const id = z.uuid();
const digest = z.string().max(100);
const TOO_LONG = `GitHub takes ${MAX_BODY_LENGTH.toLocaleString("en-US")} characters, heading included. Shorten it.`;

const TOO_LATE: Record<PostState, string> = {
  draft: "This post is still a draft. Approve it first.",
  queued: "This post is already approved. The next checkpoint makes a new draft.",
  failed: "This post is already approved, and has failed. Retry or discard it.",
  posted: "This post has been sent. The next checkpoint makes a new draft.",
  discarded: "This post was discarded. The next checkpoint makes a new draft.",
  replaced: "A newer checkpoint has replaced this post. Review that one instead.",
};

async function change(
  ctx: Context,
  id: string,
  work: (tx: Tx, post: Post) => Promise<Post>,
): Promise<PostView> {
  const changed = await ctx.store.write(async (tx) => {
    const post = await tx.githubPost.findUnique({ where: { id }, include: WITH_SEAT });
    if (!post)
      throw new WatchbillError("not_found", `There is no post ${id}. List the seat's posts for their ids.`);
    return work(tx, post);
  });
  return presentPost(ctx, changed);
}

function requireState(post: Post, states: readonly PostState[]): void {
  const state = post.state as PostState;
  if (!states.includes(state)) throw new WatchbillError("conflict", TOO_LATE[state]);
}

function requireSeen(post: Post, seen: string): void {
  if (seen === digestOf(post)) return;
  throw new WatchbillError("conflict", "The draft has changed since you saw it. Read it again.");
}

async function requireWriting(tx: Tx): Promise<void> {
  if (await writingEnabled(tx)) return;
  throw new WatchbillError(
    "conflict",
    "Writing to GitHub is off. An admin can turn it on under Settings, GitHub.",
  );
}

export const editPost = defineOperation({
  name: "github.posts.edit",
  summary: "Replace a draft's text. It is cleaned like the original, and still has to be approved.",
  allow: ["operator"],
  input: z.strictObject({ id, digest, text: z.string().max(MAX_BODY_LENGTH, TOO_LONG) }),
  output: postViewSchema,
  run(ctx, input) {
    const text = publishable(input.text);
    if (!text) throw new WatchbillError("invalid_input", "text: Write something, or discard the draft.");
    return change(ctx, input.id, async (tx, post) => {
      requireState(post, ["draft"]);
      requireSeen(post, input.digest);
      if (text === post.text) return post;
      const { seat, origin, createdAt } = post.checkpoint;
      const heading = {
        seat: seat.name,
        origin: origin as Heading["origin"],
        at: createdAt.toISOString(),
        partial: stepsOf(post).some(({ kind }) => kind === "label"),
        edited: true,
      };
      const body = composeBody(heading, text);
      if (body.length > MAX_BODY_LENGTH) throw new WatchbillError("invalid_input", `text: ${TOO_LONG}`);
      await recordAudit(tx, ctx, "github.posts.edit", formatRef(post));
      return updatePost(tx, ctx, post, { text, body });
    });
  },
});

export const approvePost = defineOperation({
  name: "github.posts.approve",
  summary: "Have a draft sent. `digest` is that of the text which was read.",
  allow: ["operator"],
  input: z.strictObject({ id, digest }),
  output: postViewSchema,
  run: (ctx, input) =>
    change(ctx, input.id, async (tx, post) => {
      const repeated = post.approvedAt !== null && post.state !== "discarded" && post.state !== "replaced";
      if (!repeated) requireState(post, ["draft"]);
      requireSeen(post, input.digest);
      if (repeated) return post;
      await requireWriting(tx);
      await replacePosts(tx, ctx, post, ["queued", "failed"]);
      const kinds = stepsOf(post).map(({ kind }) => kind);
      await recordAudit(tx, ctx, "github.posts.approve", formatRef(post), kinds.join(", "));
      const approval = { approvedBy: ctx.caller.name, approvedAt: ctx.now() };
      return updatePost(tx, ctx, post, { ...approval, state: "queued", failures: 0, dueAt: ctx.now() });
    }),
});

export const discardPost = defineOperation({
  name: "github.posts.discard",
  summary: "Drop a draft, or what is left of an approved post. Nothing on GitHub is undone.",
  allow: ["operator"],
  input: z.strictObject({ id }),
  output: postViewSchema,
  run: (ctx, input) =>
    change(ctx, input.id, async (tx, post) => {
      if (post.state === "discarded") return post;
      requireState(post, OPEN_STATES);
      await recordAudit(tx, ctx, "github.posts.discard", formatRef(post));
      return updatePost(tx, ctx, post, { state: "discarded", dueAt: null });
    }),
});

function reopened(step: Step): Step {
  if (step.state !== "failed") return step;
  const items = Object.entries(step.items ?? {}).filter(([, item]) => item.state !== "failed");
  return { ...step, state: "pending", detail: null, items: Object.fromEntries(items) };
}

export const retryPost = defineOperation({
  name: "github.posts.retry",
  summary: "Try a post's failed steps again now. Those that are done are not repeated.",
  allow: ["operator"],
  input: z.strictObject({ id }),
  output: postViewSchema,
  run: (ctx, input) =>
    change(ctx, input.id, async (tx, post) => {
      requireState(post, ["queued", "failed"]);
      await requireWriting(tx);
      await recordAudit(tx, ctx, "github.posts.retry", formatRef(post));
      const steps = toJson(stepsOf(post).map(reopened));
      return updatePost(tx, ctx, post, { steps, state: "queued", failures: 0, dueAt: ctx.now() });
    }),
});
