import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import { toJson } from "@/lib/db/json";
import { openPostLink, shareLimit } from "./contact";
import { backOffMs } from "./failure";
import { updatePost, WITH_SEAT } from "./rows";
import { lookAt } from "./steps/step";
import { postViewSchema } from "./views";
import { writingEnabled } from "./writing";

/** A draft can wait for days, in which its repository may be made public or its issue closed. */
const FRESH_MS = 60 * 60_000;
const CLOSED = { fields: "closed", shape: z.object({ closed: z.boolean() }) };

/** Learns who could read one draft, so that its reviewer is told. It only reads. */
export async function surveyDraft(ctx: Runtime): Promise<void> {
  const db = ctx.store.read;
  if (!(await writingEnabled(db))) return;
  const draft = await db.githubPost.findFirst({
    where: { state: "draft", dueAt: { lte: ctx.now() } },
    orderBy: [{ dueAt: "asc" }, { seq: "asc" }],
    select: { id: true, repo: true, number: true },
  });
  if (!draft) return;
  const link = await openPostLink(ctx);
  if (!link.credential.token) return;
  const target = await lookAt(link, draft, CLOSED)
    .then(({ item, visibility }) =>
      postViewSchema.shape.target.parse({ ...item, visibility: visibility.toLowerCase() }),
    )
    .catch(() => null);

  await ctx.store.write(async (tx) => {
    await shareLimit(tx, ctx, link);
    const post = await tx.githubPost.findFirst({
      where: { id: draft.id, state: "draft" },
      include: WITH_SEAT,
    });
    if (!post) return;
    const failures = target ? 0 : post.failures + 1;
    const dueAt = new Date(ctx.now().getTime() + (target ? FRESH_MS : backOffMs(failures)));
    await updatePost(tx, ctx, post, { target: toJson(target), failures, dueAt });
  });
}
