import type { Context } from "@/lib/core/context";
import type { Seat } from "@/lib/db/types";
import { markDelivered } from "@/lib/mail/read-state";
import { RUNNING } from "./stages";

export interface Claimant {
  host: string;
  harness: string;
  sessionId: string;
}

/**
 * The seat of a started agent's session. Only the first session to bring the id has it: whatever that agent runs
 * inherits the variable, and may be a daemon that serves others.
 */
export async function seatOfStart(ctx: Context, startId: string, claimant: Claimant): Promise<Seat | null> {
  const { host, harness, sessionId } = claimant;
  return ctx.store.write(async (tx) => {
    const start = await tx.action.findFirst({
      where: {
        id: startId,
        mode: "fresh",
        target: { host, harness },
        OR: [{ sessionId }, { ...RUNNING, sessionId: null }],
      },
      include: { target: true },
    });
    if (!start || start.sessionId) return start?.target ?? null;
    await tx.action.update({ where: { seq: start.seq }, data: { sessionId } });
    // The checkpoint is its prompt, so no brief need repeat it.
    const { seq } = await tx.message.findUniqueOrThrow({ where: { id: start.messageId ?? "" } });
    await markDelivered(tx, ctx, start.targetSeatId, [seq]);
    return start.target;
  });
}
