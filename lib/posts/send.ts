import { randomUUID } from "node:crypto";
import type { Runtime } from "@/lib/core/context";
import { toJson } from "@/lib/db/json";
import type { Reader, Tx } from "@/lib/db/types";
import type { Link } from "@/lib/github/link";
import { requestsLeft } from "@/lib/github/standing";
import { attemptStep, type Result } from "./attempt";
import { ATTEMPT_MS, openPostLink, shareLimit } from "./contact";
import { backOffMs } from "./failure";
import { readLease, setLease } from "./lease";
import { type Post, type Step, stepsOf, updatePost, WITH_SEAT } from "./rows";
import { writingEnabled } from "./writing";

/** GitHub asks for a second between writes. */
const SPACING_MS = 1000;
/** GitHub ends a request after ten seconds, so by then a write has landed or never will. */
const SETTLE_MS = 20_000;
const LEASE_MS = ATTEMPT_MS + SETTLE_MS;

async function nextDue(db: Reader, now: Date): Promise<Post | null> {
  if (!(await writingEnabled(db)) || (await readLease(db)).until > now.getTime()) return null;
  return db.githubPost.findFirst({
    where: { state: "queued", dueAt: { lte: now } },
    orderBy: { seq: "asc" },
    include: WITH_SEAT,
  });
}

/** Nothing is marked without the comment that says why. A later step's failure stops no other. */
function nextStep(steps: readonly Step[]): Step | undefined {
  return steps[0]?.state === "failed" ? undefined : steps.find(({ state }) => state === "pending");
}

async function saveResult(
  tx: Tx,
  ctx: Runtime,
  link: Link,
  post: Post,
  kind: Step["kind"],
  result: Result,
): Promise<void> {
  const { comment, ...progress } = result.progress;
  const steps = stepsOf(post).map((step) => (step.kind === kind ? { ...step, ...progress } : step));
  const record = { steps: toJson(steps), commentId: comment?.id, commentUrl: comment?.url };
  // Discarded or replaced meanwhile: what was written is recorded, but nothing follows.
  if (post.state !== "queued") return void (await updatePost(tx, ctx, post, record));
  if (!nextStep(steps)) {
    const state = steps.some((step) => step.state === "failed") ? "failed" : "posted";
    return void (await updatePost(tx, ctx, post, { ...record, state, failures: 0, dueAt: null }));
  }
  const now = ctx.now();
  const failures = result.setback ? post.failures + 1 : 0;
  const limitEnds = requestsLeft(link, now) === 0 ? link.quota?.resetAt : undefined;
  const dueAt = new Date(limitEnds ?? now.getTime() + (result.setback ? backOffMs(failures) : 0));
  await updatePost(tx, ctx, post, { ...record, failures, dueAt });
}

/** Takes the oldest due post one step on. Any number of servers may call it at once. */
export async function sendNextPost(ctx: Runtime): Promise<void> {
  if (!(await nextDue(ctx.store.read, ctx.now()))) return;
  const holder = randomUUID();
  const holds = async (tx: Tx): Promise<boolean> => (await readLease(tx)).holder === holder;
  // Opened first, so that its deadline falls before the lease ends.
  const link = await openPostLink(ctx);
  const post = await ctx.store.write(async (tx) => {
    const due = await nextDue(tx, ctx.now());
    if (due) await setLease(tx, ctx, holder, LEASE_MS);
    return due;
  });
  const step = post && nextStep(stepsOf(post));
  if (!post || !step) return;

  const reread = (tx: Tx): Promise<Post> =>
    tx.githubPost.findUniqueOrThrow({ where: { id: post.id }, include: WITH_SEAT });
  const result = await attemptStep(ctx.store.read, link, { post, step }, () =>
    ctx.store.write(async (tx) => {
      const wanted = (await holds(tx)) && (await writingEnabled(tx)) && (await reread(tx)).state === "queued";
      if (wanted) await setLease(tx, ctx, holder, LEASE_MS);
      return wanted;
    }),
  );
  await ctx.store.write(async (tx) => {
    await shareLimit(tx, ctx, link);
    if (!(await holds(tx))) return;
    await setLease(tx, ctx, null, result?.inDoubt ? SETTLE_MS : SPACING_MS);
    if (result) await saveResult(tx, ctx, link, await reread(tx), step.kind, result);
  });
}
