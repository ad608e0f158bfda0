import { recordAudit } from "@/lib/audit/record";
import type { Context } from "@/lib/core/context";
import type { Action, Seat, Tx } from "@/lib/db/types";
import { answeredBefore, type Identity, rememberKey } from "./idempotency";
import { type ActionWithSeats, WITH_SEATS } from "./present";
import { recordActionChange } from "./progress";
import type { ActionView } from "./views";

type Links = Partial<Pick<Action, "recoveryId" | "checkpointId" | "messageId">>;

interface Request {
  kind: ActionView["kind"];
  seat: Seat;
  target: Seat;
  identity: Identity;
  /** Stores what a new action carries. */
  attach(tx: Tx): Promise<Links>;
  /** Replaces what the same request carries, when that is still queued. */
  refresh?: Links;
}

/** Asking again for what is still queued joins that action, so a double click makes one. */
export function enqueue(ctx: Context, request: Request): Promise<ActionWithSeats> {
  const { kind, seat, target, identity } = request;
  return ctx.store.write(async (tx) => {
    const answered = await answeredBefore(tx, identity);
    if (answered) return answered;

    const same = {
      seatId: seat.id,
      targetSeatId: target.id,
      fingerprint: identity.fingerprint,
      state: "queued",
    };
    const waiting = await tx.action.findFirst({ where: same });
    const action = waiting
      ? await tx.action.update({
          where: { seq: waiting.seq },
          data: request.refresh ?? {},
          include: WITH_SEATS,
        })
      : await tx.action.create({
          data: {
            ...same,
            ...(await request.attach(tx)),
            kind,
            requestedBy: ctx.caller.name,
            createdAt: ctx.now(),
          },
          include: WITH_SEATS,
        });
    await rememberKey(tx, identity, action.seq);
    await recordAudit(tx, ctx, `action.${kind}`, seat.name, target === seat ? null : `to ${target.name}`);
    await recordActionChange(tx, ctx, action);
    return action;
  });
}
