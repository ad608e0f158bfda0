import { isDeepStrictEqual } from "node:util";
import { requestAction } from "@/lib/actions/request";
import { recordDenial } from "@/lib/audit/record";
import { asSystem, type Context, type Runtime } from "@/lib/core/context";
import { isWatchbillError } from "@/lib/core/errors";
import { groupBy } from "@/lib/core/group";
import { log } from "@/lib/core/log";
import type { PolicyMark } from "@/lib/db/types";
import { liveSince } from "@/lib/seats/presence";
import { assessmentOf } from "@/lib/seats/seat-health";
import { type Decision, decide, type Rule, SETTLED_MS } from "./decide";

interface Watched {
  id: string;
  seatId: string;
}

/** The key makes one action of the requests of two servers, or of one that stopped before it could note this. */
async function fire(
  ctx: Context,
  session: Watched,
  { level, kind, round }: NonNullable<Decision["fire"]>,
): Promise<void> {
  const idempotencyKey = `${session.id}:${level}:${round}`;
  try {
    await requestAction(ctx, { name: session.seatId, kind, sessionId: session.id, idempotencyKey });
  } catch (error) {
    // A refusal would only be repeated.
    if (!isWatchbillError(error) || error.code === "unavailable" || error.code === "internal") throw error;
    await recordDenial(ctx, `action.${kind}`, error.message);
  }
}

async function carryOut(
  ctx: Context,
  session: Watched,
  seen: PolicyMark[],
  decision: Decision,
): Promise<void> {
  if (decision.fire) await fire(ctx, session, decision.fire);
  const sessionId = session.id;
  await ctx.store.write(async (tx) => {
    const stored = await tx.policyMark.findMany({ where: { sessionId }, orderBy: { level: "asc" } });
    // Another server has decided meanwhile.
    if (!isDeepStrictEqual(stored, seen)) return;
    await tx.policyMark.deleteMany({
      where: { sessionId, level: { in: decision.marks.map(({ level }) => level) } },
    });
    await tx.policyMark.createMany({ data: decision.marks.map((mark) => ({ ...mark, sessionId })) });
  });
}

/** Acts on the levels that live sessions have reached. Returns how long it may rest if nothing changes. */
export async function runPolicies(runtime: Runtime): Promise<number> {
  const db = runtime.store.read;
  const now = runtime.now();
  const rules = groupBy(await db.policy.findMany(), ({ seatId }) => seatId);
  if (rules.size === 0) return Infinity;
  const live = { role: "main", activity: { not: "ended" }, lastActivityAt: { gt: liveSince(now) } };
  const sessions = await db.session.findMany({
    where: { ...live, seat: { policies: { some: {} } } },
    select: { id: true, seatId: true, health: true, lastActivityAt: true },
  });
  const where = { sessionId: { in: sessions.map(({ id }) => id) } };
  const marks = groupBy(
    await db.policyMark.findMany({ where, orderBy: { level: "asc" } }),
    (mark) => mark.sessionId,
  );
  const compactions = await db.compaction.groupBy({ by: ["sessionId"], where, _max: { at: true } });

  const settling = [...marks.values()]
    .flat()
    .map(({ belowSince }) => Number(belowSince) + SETTLED_MS - now.getTime());
  let restMs = Math.min(...settling.filter((ms) => ms > 0));
  for (const session of sessions) {
    const health = assessmentOf(session);
    if (!health) continue;
    const seen = marks.get(session.id) ?? [];
    const compactedAt = compactions.find(({ sessionId }) => sessionId === session.id)?._max.at ?? null;
    const own = (rules.get(session.seatId) ?? []) as Rule[];
    const decision = decide(own, seen, { ...session, health, compactedAt }, now);
    if (decision.marks.length === 0) continue;
    restMs = 0;
    await carryOut(asSystem(runtime, "policy"), session, seen, decision).catch((error: unknown) =>
      log.warn({ err: error, session: session.id }, "cannot run a policy"),
    );
  }
  return restMs;
}
