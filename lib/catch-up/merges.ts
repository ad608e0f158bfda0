import type { Context } from "@/lib/core/context";
import { readEntries } from "@/lib/github/cache";
import { currentCredential } from "@/lib/github/credential";
import { readLive } from "@/lib/github/live";
import type { RefFacts } from "@/lib/github/model";
import { parseRef } from "@/lib/github/refs";
import type { Target } from "@/lib/github/targets";
import { targetOf } from "@/lib/lanes/github";
import { mainSessionsIn, type Scope, seatsIn } from "@/lib/trends/scope";
import type { Placed, Source } from "./marks";

const DAY_MS = 24 * 60 * 60_000;
/** How long before its merge a lane may have been taken up. */
const LANE_LASTS_MS = 30 * DAY_MS;
const MAX_LANES = 5000;
const FOLLOWED = { forMs: 3 * DAY_MS, everyMs: 15 * 60_000, atOnce: 40 };

type Held = { seatId: string; target: Target };

/** The lanes that seats took up or claimed in a period, latest first. */
async function lanesIn({ store: { read: db } }: Context, scope: Scope): Promise<Held[]> {
  const within = { gte: scope.since, lt: scope.until };
  const lane = { laneRepo: true, laneNumber: true, laneBranch: true } as const;
  const taken = await db.laneTaken.findMany({
    where: { at: within, session: mainSessionsIn(scope) },
    select: { ...lane, session: { select: { seatId: true } } },
    orderBy: { at: "desc" },
    take: MAX_LANES,
  });
  const claimed = await db.laneClaim.findMany({
    where: { claimedAt: within, seat: seatsIn(scope) },
    select: { ...lane, seatId: true },
    orderBy: { seq: "desc" },
    take: MAX_LANES,
  });
  return [...claimed, ...taken.map((row) => ({ ...row, ...row.session }))].flatMap((row) => {
    const target = targetOf(row);
    return target ? { seatId: row.seatId, target } : [];
  });
}

/** A pull request that was merged, or the one whose merge closed an issue. */
function mergeOf({
  type,
  state,
  ref,
  title,
  url,
  closedAt,
  closedBy,
}: RefFacts): { ref: string; title: string; url: string; at: string } | null {
  if (!closedAt) return null;
  const at = new Date(closedAt).toISOString();
  if (state === "merged") return { ref, title, url, at };
  const closer = type === "issue" && state === "closed" && closedBy ? parseRef(closedBy, null) : null;
  return closer && closedBy
    ? { ref: closedBy, title, at, url: `${new URL(url).origin}/${closer.repo}/pull/${closer.number}` }
    : null;
}

/** From the cache, so it never waits for GitHub. */
export const mergeMarks: Source = async (ctx, scope) => {
  const lanes = await lanesIn(ctx, { ...scope, since: new Date(scope.since.getTime() - LANE_LASTS_MS) });
  const entries = await readEntries(ctx.store.read, [
    ...new Map(lanes.map(({ target }) => [target.key, target])).values(),
  ]);
  const marks = new Map<string, Placed>();
  for (const { seatId, target } of lanes) {
    const facts = entries.get(target.key)?.reading.value;
    const merge = facts && "state" in facts ? mergeOf(facts) : null;
    if (!merge || merge.at < scope.since.toISOString() || merge.at >= scope.until.toISOString()) continue;
    const key = `${seatId} ${merge.ref}`;
    if (!marks.has(key)) marks.set(key, { seatId, mark: { kind: "merge", id: merge.ref, ...merge } });
  }
  return [...marks.values()].sort((a, b) => b.mark.at.localeCompare(a.mark.at));
};

/** Only live lanes are polled, and a pull request is often merged after its agent has moved on. */
export async function followLeftLanes(ctx: Context): Promise<void> {
  if (!(await currentCredential(ctx)).token) return;
  const now = ctx.now();
  const lanes = await lanesIn(ctx, { since: new Date(now.getTime() - FOLLOWED.forMs), until: now });
  const targets = [...new Map(lanes.map(({ target }) => [target.key, target])).values()];
  const entries = await readEntries(ctx.store.read, targets);
  const checkedAt = ({ key }: Target): number => entries.get(key)?.checkedAt.getTime() ?? 0;
  const due = targets
    .filter((target) => {
      const facts = entries.get(target.key)?.reading.value;
      return (
        !(facts && "closedAt" in facts && facts.closedAt) &&
        now.getTime() - checkedAt(target) > FOLLOWED.everyMs
      );
    })
    .sort((a, b) => checkedAt(a) - checkedAt(b))
    .slice(0, FOLLOWED.atOnce);
  if (due.length === 0) return;
  await readLive(ctx, {
    refs: due.flatMap((target) => (target.kind === "ref" ? target : [])),
    branches: due.flatMap((target) => (target.kind === "branch" ? target : [])),
    repos: [],
  });
}
