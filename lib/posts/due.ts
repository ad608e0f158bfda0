import type { Runtime } from "@/lib/core/context";
import type { Reader } from "@/lib/db/types";
import { currentCredential } from "@/lib/github/credential";
import { readLease } from "./lease";
import { writingEnabled } from "./writing";

async function firstDueAt(db: Reader, state: "queued" | "draft"): Promise<number> {
  if (!(await writingEnabled(db))) return Infinity;
  const { _min } = await db.githubPost.aggregate({ where: { state }, _min: { dueAt: true } });
  return _min.dueAt?.getTime() ?? Infinity;
}

/** How long it is until a post can be sent. */
export async function untilNextPost({ store, now }: Runtime): Promise<number> {
  const dueAt = await firstDueAt(store.read, "queued");
  return dueAt === Infinity ? dueAt : Math.max(dueAt, (await readLease(store.read)).until) - now().getTime();
}

/** How long it is until a draft's issue is to be looked up. */
export async function untilNextSurvey(ctx: Runtime): Promise<number> {
  const dueAt = await firstDueAt(ctx.store.read, "draft");
  return dueAt < Infinity && (await currentCredential(ctx)).token ? dueAt - ctx.now().getTime() : Infinity;
}
