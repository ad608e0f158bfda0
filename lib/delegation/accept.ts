import { OPEN_STATES } from "@/lib/actions/open";
import type { Context } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";
import { handOverLane } from "@/lib/lanes/hand-over";
import { giverOf } from "./giver";

/** For a task that is being accepted. If an open delegation rides on it, the giver's lane goes with the work. */
export async function moveLaneWithTask(tx: Tx, ctx: Context, messageId: string): Promise<void> {
  const action = await tx.action.findFirst({
    where: { state: { in: OPEN_STATES }, kind: "delegate", messageId },
  });
  if (!action) return;
  const { session } = await giverOf(tx, action);
  await handOverLane(tx, ctx, {
    fromSeatId: action.seatId,
    toSeatId: action.targetSeatId,
    sessionId: session?.id ?? null,
    actionId: action.id,
  });
}
