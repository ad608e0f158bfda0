import type { Context } from "@/lib/core/context";
import type { Seat } from "@/lib/db/types";
import type { Opening } from "@/lib/ingest/batch";
import { openSession } from "@/lib/ingest/open-session";
import { markDelivered } from "@/lib/mail/read-state";
import { moveSessionTo } from "@/lib/sessions/move";
import { checkoutOf, giverOf } from "../giver";
import { RUNNING, type Start } from "./stages";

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

/** Puts the session that a started agent has printed on that agent's seat. */
export async function seatSession(
  ctx: Context,
  start: Start,
  sessionId: string,
  place: Pick<Opening, "checkout" | "remoteUrl">,
): Promise<void> {
  const { harness, host } = start.target;
  const db = ctx.store.read;
  const own = { harness, externalId: sessionId };
  if ((await db.session.count({ where: { ...own, seat: { host: { not: host } } } })) > 0) return;
  const seat = await seatOfStart(ctx, start.id, { host, harness, sessionId });
  if (!seat) return;
  const cwd = checkoutOf(await giverOf(db, start));
  await openSession(
    ctx,
    host,
    { harness, sessionId, role: "main", parentSessionId: null, cwd, ...place },
    seat,
  );
  // Its transcript may have been read first, and placed by its folder.
  const session = await db.session.findUniqueOrThrow({ where: { harness_externalId: own } });
  if (session.seatId !== seat.id) await moveSessionTo(ctx, session.id, seat);
}
