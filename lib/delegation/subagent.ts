import { enqueue } from "@/lib/actions/enqueue";
import type { Identity } from "@/lib/actions/idempotency";
import type { ActionWithSeats } from "@/lib/actions/present";
import { advanceActions } from "@/lib/actions/progress";
import type { Ability } from "@/lib/actions/views";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import type { Action } from "@/lib/db/types";
import { STARTERS } from "@/lib/harnesses/start-registry";
import { postMessage } from "@/lib/mail/post";
import { isLive, presenceOf } from "@/lib/seats/presence";
import type { Delegation } from "./fields";
import { type Giver, keepCheckpoint, requirePossible, subjectFor } from "./giver";
import { sectionsOf } from "./letter";

/** A longer checkpoint may not fit the hook that tells it, so it is also mailed. */
const SURE_TO_FIT_BYTES = 3000;
/** A sub-agent's transcript may reach the record after its parent's turn has ended. */
const TRANSCRIPT_LAG_MS = 15_000;

export function subagentAbility({ seat, session }: Giver, now: Date): Ability {
  if (!STARTERS.has(seat.harness)) {
    return { works: "never", reason: `Watchbill cannot see the sub-agents of ${seat.harness}.`, fix: null };
  }
  if (!session || !isLive(session, now)) {
    const fix = "Resume its agent, or give the work to another.";
    return { works: "never", reason: `${seat.name} has no live session to start a sub-agent.`, fix };
  }
  const reason = `${seat.name} is told to start a sub-agent with the checkpoint, and keeps the lane.`;
  return { works: "now", reason, fix: null };
}

export async function delegateToSubagent(
  ctx: Context,
  giver: Giver,
  { to, checkpoint }: Delegation,
  identity: Identity,
): Promise<ActionWithSeats> {
  if (to !== undefined)
    throw new WatchbillError("invalid_input", "to: A sub-agent has no seat. Leave it out.");
  requirePossible(subagentAbility(giver, ctx.now()));
  const { seat, session } = giver;
  const body = sectionsOf(checkpoint).join("\n\n");
  const copy = { to: seat.id, subject: subjectFor(giver), body, wakeSuppressed: true, handsOver: true };
  return enqueue(ctx, {
    kind: "delegate",
    seat,
    target: seat,
    identity,
    sessionId: session?.externalId,
    attach: async (tx) => ({
      mode: "subagent",
      checkpointId: await keepCheckpoint(tx, ctx, giver, checkpoint),
      messageId: Buffer.byteLength(body) > SURE_TO_FIT_BYTES ? (await postMessage(tx, ctx, copy)).id : null,
    }),
  });
}

async function outcomeOf(ctx: Context, action: Action): Promise<"done" | "not-observed" | null> {
  const { seatId, sessionId, deliveredAt } = action;
  if (!sessionId || !deliveredAt) return null;
  const sessions = ctx.store.read.session;
  const started = { seatId, role: "subagent", parentExternalId: sessionId, startedAt: { gte: deliveredAt } };
  if ((await sessions.count({ where: started })) > 0) return "done";

  const parent = await sessions.findFirst({
    where: { seatId, externalId: sessionId, lastActivityAt: { gt: deliveredAt } },
    select: { activity: true, lastActivityAt: true },
  });
  const now = ctx.now();
  if (!parent || now.getTime() - parent.lastActivityAt.getTime() < TRANSCRIPT_LAG_MS) return null;
  return ["idle", "offline"].includes(presenceOf(parent, now)) ? "not-observed" : null;
}

/** Finishes each delegation whose agent has since started a sub-agent, or ended its turn without one. Returns how long it may rest. */
export async function watchSubagents(ctx: Context): Promise<number> {
  const told = await ctx.store.read.action.findMany({ where: { state: "delivered", mode: "subagent" } });
  for (const action of told) {
    const outcome = await outcomeOf(ctx, action);
    if (outcome) await ctx.store.write((tx) => advanceActions(tx, ctx, { id: action.id }, outcome));
  }
  return told.length > 0 ? 0 : Infinity;
}
