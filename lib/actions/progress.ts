import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import type { Action, Tx } from "@/lib/db/types";
import { OPEN_STATES } from "./open";
import { WITH_SEATS } from "./present";
import type { ActionView } from "./views";

type LaterState = Exclude<ActionView["state"], "queued">;

export async function recordActionChange(tx: Tx, ctx: Context, action: Action): Promise<void> {
  for (const seatId of new Set([action.seatId, action.targetSeatId])) {
    await recordChange(tx, ctx, "action", seatId);
  }
}

/** Moves the matching actions on, never back. `detail` replaces the usual sentence, and viewers see it. */
export async function advanceActions(
  tx: Tx,
  ctx: Context,
  where: { recoveryId: string } | { messageId: string } | { id: string },
  state: LaterState,
  detail?: string,
): Promise<void> {
  // What was not observed in time may still be.
  const from =
    state === "delivered" ? ["queued"] : [...OPEN_STATES, ...(state === "done" ? ["not-observed"] : [])];
  const actions = await tx.action.findMany({ where: { ...where, state: { in: from } }, include: WITH_SEATS });
  const now = ctx.now();
  const reached = state === "delivered" || state === "done";
  for (const action of actions) {
    await tx.action.update({
      where: { seq: action.seq },
      data: {
        state,
        detail: detail ?? null,
        deliveredAt: action.deliveredAt ?? (reached ? now : null),
        finishedAt: state === "delivered" ? null : now,
      },
    });
    await recordAudit(tx, ctx, `action.${state}`, action.seat.name, action.kind);
    await recordActionChange(tx, ctx, action);
  }
}
