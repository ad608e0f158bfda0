import type { Ability } from "@/lib/actions/views";
import { storeCheckpoint } from "@/lib/checkpoints/store";
import type { CheckpointDraft } from "@/lib/checkpoints/views";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { toJson } from "@/lib/db/json";
import type { Action, Prisma, Reader, Seat, Session, Tx } from "@/lib/db/types";
import type { Lane } from "@/lib/ingest/fold/lane";
import { offerOf } from "@/lib/lanes/hand-over";
import { labelOf } from "@/lib/lanes/names";
import { postMessage } from "@/lib/mail/post";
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

export function subjectFor({ seat, session }: Giver, lane: Lane | null = session): string {
  const label = lane && labelOf(lane);
  return `Checkpoint from ${seat.name}${label ? `: ${label}` : ""}`;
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
): Promise<{ checkpointId: string; messageId: string; lane: Prisma.InputJsonValue }> {
  const checkpointId = await keepCheckpoint(tx, ctx, giver, checkpoint);
  const offer = await offerOf(tx, ctx, giver.seat.id, giver.session);
  const message = await postMessage(tx, ctx, {
    ...address,
    subject: subjectFor(giver, offer.lane),
    body: letter(giver.seat.name, checkpoint),
    priority: "high",
    tags: ["checkpoint"],
    task: {},
    handsOver: true,
  });
  return { checkpointId, messageId: message.id, lane: toJson(offer) };
}

export function requirePossible({ works, reason, fix }: Ability): void {
  if (works === "never") throw new WatchbillError("conflict", fix ? `${reason} ${fix}` : reason);
}
