import { enqueue } from "@/lib/actions/enqueue";
import type { Identity } from "@/lib/actions/idempotency";
import type { ActionWithSeats } from "@/lib/actions/present";
import { storeCheckpoint } from "@/lib/checkpoints/store";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import type { Seat, Session } from "@/lib/db/types";
import { postMessage } from "@/lib/mail/post";
import { getSeatRow } from "@/lib/seats/find";
import { laneLabel } from "@/lib/seats/lane-label";
import type { Delegation } from "./fields";
import { letter } from "./letter";

export { delegationFields } from "./fields";

/** Saves the checkpoint and mails it to the receiver as a task, whose progress the action then follows. */
export async function requestDelegation(
  ctx: Context,
  seat: Seat,
  session: Session | null,
  { to, checkpoint }: Delegation,
  identity: Identity,
): Promise<ActionWithSeats> {
  if (!to) throw new WatchbillError("invalid_input", "to: Name the seat that takes the work over.");
  const target = await getSeatRow(ctx.store.read, to);
  if (target.id === seat.id) {
    throw new WatchbillError("invalid_input", `to: ${seat.name} already has this work. Choose another seat.`);
  }
  const lane =
    session && laneLabel({ repo: session.laneRepo, number: session.laneNumber, branch: session.laneBranch });
  return enqueue(ctx, {
    kind: "delegate",
    seat,
    target,
    identity,
    async attach(tx) {
      const origin = ctx.caller.kind === "seat" ? "agent" : "person";
      const saved = await storeCheckpoint(
        tx,
        ctx,
        { seatId: seat.id, sessionId: session?.externalId ?? null, origin },
        checkpoint,
      );
      const message = await postMessage(tx, ctx, {
        to: target.id,
        subject: `Checkpoint from ${seat.name}${lane ? `: ${lane}` : ""}`,
        body: letter(seat.name, checkpoint),
        priority: "high",
        tags: ["checkpoint"],
        task: {},
        handsOver: true,
      });
      return { checkpointId: saved.id, messageId: message.id };
    },
  });
}
