import type { Ability } from "@/lib/actions/views";
import { storeCheckpoint } from "@/lib/checkpoints/store";
import type { CheckpointDraft } from "@/lib/checkpoints/views";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import type { Action, Reader, Seat, Session, Tx } from "@/lib/db/types";
import { postMessage } from "@/lib/mail/post";
import { laneLabel } from "@/lib/seats/lane-label";
import { letter } from "./letter";

/** Whose work is delegated. */
export interface Giver {
  seat: Seat;
  session: Session | null;
}

export async function giverOf(db: Reader, { seatId, checkpointId }: Action): Promise<Giver> {
  const seat = await db.seat.findUniqueOrThrow({ where: { id: seatId } });
  const externalId = (await db.checkpoint.findUnique({ where: { id: checkpointId ?? "" } }))?.sessionId;
  return { seat, session: externalId ? await db.session.findFirst({ where: { seatId, externalId } }) : null };
}

export function checkoutOf({ seat, session }: Giver): string | null {
  return session?.checkoutDir ?? seat.dir;
}

export function subjectFor({ seat, session }: Giver): string {
  const lane =
    session && laneLabel({ repo: session.laneRepo, number: session.laneNumber, branch: session.laneBranch });
  return `Checkpoint from ${seat.name}${lane ? `: ${lane}` : ""}`;
}

export async function keepCheckpoint(
  tx: Tx,
  ctx: Context,
  { seat, session }: Giver,
  checkpoint: CheckpointDraft,
): Promise<string> {
  const origin = ctx.caller.kind === "seat" ? "agent" : "person";
  const provenance = { seatId: seat.id, sessionId: session?.externalId ?? null, origin } as const;
  return (await storeCheckpoint(tx, ctx, provenance, checkpoint)).id;
}

/** Saves the checkpoint and mails it as a task, whose progress the action then follows. */
export async function mailAsTask(
  tx: Tx,
  ctx: Context,
  giver: Giver,
  checkpoint: CheckpointDraft,
  address: { to: string; wakeSuppressed?: boolean },
): Promise<{ checkpointId: string; messageId: string }> {
  const checkpointId = await keepCheckpoint(tx, ctx, giver, checkpoint);
  const message = await postMessage(tx, ctx, {
    ...address,
    subject: subjectFor(giver),
    body: letter(giver.seat.name, checkpoint),
    priority: "high",
    tags: ["checkpoint"],
    task: {},
    handsOver: true,
  });
  return { checkpointId, messageId: message.id };
}

export function requirePossible({ works, reason, fix }: Ability): void {
  if (works === "never") throw new WatchbillError("conflict", fix ? `${reason} ${fix}` : reason);
}
