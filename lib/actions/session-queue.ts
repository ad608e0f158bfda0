import type { Context, Runtime } from "@/lib/core/context";
import type { Action, Reader } from "@/lib/db/types";
import { collectingHosts } from "@/lib/machines/silence";
import { compactRouteAmong, routesTo } from "@/lib/wake/reach";
import { readWakeSettings } from "@/lib/wake/settings";
import { OPEN_STATES } from "./open";
import { type Queue, splitAtCompaction } from "./queue";

async function canCompact(db: Reader, runtime: Runtime, { seatId, sessionId }: Action): Promise<boolean> {
  const session = await db.session.findFirst({
    where: { seatId, externalId: sessionId ?? "" },
    select: { activity: true, lastActivityAt: true, hook: true, seat: { select: { host: true } } },
  });
  if (!session || (await readWakeSettings(db)).paused) return false;
  const { host } = session.seat;
  const hasCourier = (await collectingHosts(db, runtime, [host])).has(host);
  return compactRouteAmong(routesTo(session, hasCourier, runtime.now())) !== undefined;
}

/**
 * The queue as one session meets it, or the whole seat's for a caller that does not say which session it is.
 * A recovery may pass to another session, so it is in each one's.
 */
export async function queueOf(
  db: Reader,
  runtime: Runtime,
  seatId: string,
  externalId: string | null,
): Promise<Queue<Action>> {
  const open = await db.action.findMany({
    where: { state: { in: OPEN_STATES }, targetSeatId: seatId },
    orderBy: { seq: "asc" },
  });
  const own = open.filter(
    ({ kind, sessionId }) => !externalId || kind === "recover" || (sessionId ?? externalId) === externalId,
  );
  const first = own.find(({ kind, sessionId }) => kind === "compact" && sessionId);
  return splitAtCompaction(own, first !== undefined && (await canCompact(db, runtime, first)));
}

/** Mail after this message is kept from a session that is about to compact, and would forget it. */
export async function heldAfter(
  db: Reader,
  runtime: Runtime,
  seatId: string,
  externalId: string | null,
): Promise<number | undefined> {
  return (await queueOf(db, runtime, seatId, externalId)).compaction?.mailSeq ?? undefined;
}

/** The same for whoever calls, as a condition on a message's number. */
export async function notHeld(db: Reader, ctx: Context): Promise<{ lte: number } | undefined> {
  const { caller } = ctx;
  const lte = caller.kind === "seat" ? await heldAfter(db, ctx, caller.id, caller.sessionId) : undefined;
  return lte === undefined ? undefined : { lte };
}
