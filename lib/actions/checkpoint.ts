import { drawCheckpoint } from "@/lib/checkpoints/draw";
import { gatherMaterial } from "@/lib/checkpoints/material";
import { storeCheckpoint } from "@/lib/checkpoints/store";
import type { Context } from "@/lib/core/context";
import type { Action, Tx } from "@/lib/db/types";
import { OPEN_STATES } from "./open";
import { advanceActions } from "./progress";

/** An agent has saved a checkpoint, asked or not. */
export async function answerCheckpointRequests(
  tx: Tx,
  ctx: Context,
  { seatId, sessionId }: { seatId: string; sessionId: string | null },
  checkpointId: string,
): Promise<void> {
  const open = await tx.action.findMany({
    where: { state: { in: OPEN_STATES }, targetSeatId: seatId, kind: "checkpoint" },
  });
  for (const { id } of open.filter((action) => !sessionId || (action.sessionId ?? sessionId) === sessionId)) {
    await tx.action.update({ where: { id }, data: { checkpointId } });
    await advanceActions(tx, ctx, { id }, "done");
  }
}

/** For a request that its agent has not answered. */
export async function fallBackOnRecord(
  ctx: Context,
  { id, seatId, sessionId, state }: Action,
): Promise<void> {
  const db = ctx.store.read;
  const seat = await db.seat.findUniqueOrThrow({ where: { id: seatId } });
  const session = sessionId ? await db.session.findFirst({ where: { seatId, externalId: sessionId } }) : null;
  const draft = drawCheckpoint(await gatherMaterial(ctx, seat, session));
  const cause = state === "queued" ? `${seat.name} could not be asked` : `${seat.name} saved no checkpoint`;
  await ctx.store.write(async (tx) => {
    if ((await tx.action.count({ where: { id, state } })) === 0) return;
    const saved = await storeCheckpoint(tx, ctx, { seatId, sessionId, origin: "record" }, draft);
    await advanceActions(tx, ctx, { id }, "done", `${cause}, so one was drawn from the record.`);
    await tx.action.update({
      where: { id },
      data: { checkpointId: saved.id, deliveredAt: state === "queued" ? null : undefined },
    });
  });
}
