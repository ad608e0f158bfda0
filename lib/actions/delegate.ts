import { storeCheckpoint } from "@/lib/checkpoints/store";
import type { CheckpointDraft } from "@/lib/checkpoints/views";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import type { Seat, Session } from "@/lib/db/types";
import { postMessage } from "@/lib/mail/post";
import { getSeatRow } from "@/lib/seats/find";
import { laneLabel } from "@/lib/seats/lane-label";
import { enqueue } from "./enqueue";
import type { Identity } from "./idempotency";
import type { ActionWithSeats } from "./present";

function letter(seat: Seat, checkpoint: CheckpointDraft): string {
  const sections = {
    "Completed work": checkpoint.completedWork,
    "Remaining tasks": checkpoint.remainingTasks,
    "Key context": checkpoint.keyContext,
    Files: checkpoint.files.map((file) => `- ${file}`).join("\n"),
    Blockers: checkpoint.blockers,
  };
  return [
    `Please take over the work of @${seat.name}. Answer with transition_task: Working to accept, Rejected to decline.`,
    ...Object.entries(sections).flatMap(([title, text]) => (text ? [`## ${title}\n\n${text}`] : [])),
  ].join("\n\n");
}

/** Saves the checkpoint and mails it to the receiver as a task, whose progress the action then follows. */
export async function requestDelegation(
  ctx: Context,
  seat: Seat,
  session: Session | null,
  { to, checkpoint }: { to: string; checkpoint: CheckpointDraft },
  identity: Identity,
): Promise<ActionWithSeats> {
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
        body: letter(seat, checkpoint),
        priority: "high",
        tags: ["checkpoint"],
        task: {},
        handsOver: true,
      });
      return { checkpointId: saved.id, messageId: message.id };
    },
  });
}
