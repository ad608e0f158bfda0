import type { Context } from "@/lib/core/context";
import { drawCheckpoint } from "./draw";
import { gatherMaterial } from "./material";
import { storeCheckpoint } from "./store";

/** For a session that has turned red or is about to compact. `sessionId` is Watchbill's own id for it. */
export async function saveAutomaticCheckpoint(ctx: Context, sessionId: string): Promise<void> {
  const session = await ctx.store.read.session.findUnique({
    where: { id: sessionId },
    include: { seat: true },
  });
  if (!session) return;
  const draft = drawCheckpoint(await gatherMaterial(ctx, session.seat, session));
  const provenance = { seatId: session.seatId, sessionId: session.externalId, origin: "record" } as const;
  await ctx.store.write((tx) => storeCheckpoint(tx, ctx, provenance, draft));
}
