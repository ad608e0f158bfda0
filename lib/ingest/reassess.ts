import { isDeepStrictEqual } from "node:util";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { fromJson, toJson } from "@/lib/db/json";
import type { Tracker } from "@/lib/health/tracker";
import { liveSince } from "@/lib/seats/presence";
import { assessmentOf } from "@/lib/seats/seat-health";
import { assessFold, withTask } from "./basis";
import { checkpointIfDue } from "./derived";
import type { FoldState } from "./fold/state";
import { basisOf, claim, findStored, isOutdated } from "./stored";

export async function reassessSession(ctx: Runtime, id: string): Promise<void> {
  const session = await findStored(ctx.store.read, { id });
  // An outdated session is assessed when it is rebuilt.
  if (!session || isOutdated(session) || session.archive.records === 0) return;
  const state: FoldState = JSON.parse(session.archive.fold);
  const basis = await withTask(ctx, await basisOf(ctx, session), state);
  const health = assessFold({ state, tracker: fromJson<Tracker>(session.tracker), compactions: [] }, basis);

  const written = await ctx.store.write(async (tx) => {
    // Claimed even when nothing changes, so that a batch prepared under the old settings is done again.
    if (!(await claim(tx, session.archive))) return false;
    if (isDeepStrictEqual(health, assessmentOf(session))) return true;
    await tx.session.updateMany({ where: { id }, data: { health: toJson(health) } });
    await recordChange(tx, ctx, "seat", session.seatId);
    return true;
  });
  await (written ? checkpointIfDue(ctx, session, session, health) : reassessSession(ctx, id));
}

/** Assesses again the sessions that a seat's level comes from: the live ones and the latest. Null is every seat. */
export async function reassessSeat(ctx: Runtime, seatId: string | null): Promise<void> {
  const sessions = await ctx.store.read.session.findMany({
    where: {
      seatId: seatId ?? undefined,
      role: "main",
      OR: [{ lastActivityAt: { gt: liveSince(ctx.now()) } }, { latestOf: { isNot: null } }],
    },
    select: { id: true },
  });
  for (const { id } of sessions) await reassessSession(ctx, id);
}
