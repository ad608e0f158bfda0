import type { Context } from "@/lib/core/context";
import type { Recovery, Seat, Session } from "@/lib/db/types";
import { prepareRecovery } from "@/lib/recovery/prepare";
import { enqueue } from "./enqueue";
import type { Identity } from "./idempotency";
import type { ActionWithSeats } from "./present";

/** Requests that arrive while the checks are running share their result. */
const running = new Map<string, Promise<Recovery>>();

function prepareOnce(ctx: Context, seatId: string, sessionId: string | null): Promise<Recovery> {
  const key = `${seatId}:${sessionId}`;
  const run =
    running.get(key) ?? prepareRecovery(ctx, { seatId, sessionId }).finally(() => running.delete(key));
  running.set(key, run);
  return run;
}

/** Runs the checks now, and queues the brief for the agent. */
export async function requestRecovery(
  ctx: Context,
  seat: Seat,
  session: Session | null,
  identity: Identity,
): Promise<ActionWithSeats> {
  const sessionId = session?.externalId ?? null;
  const links = { sessionId, recoveryId: (await prepareOnce(ctx, seat.id, sessionId)).id };
  return enqueue(ctx, {
    kind: "recover",
    seat,
    target: seat,
    identity,
    attach: async () => links,
    // Whoever asks again expects it to be woken again.
    refresh: { ...links, wokenAt: null },
  });
}
