import { recordAudit } from "@/lib/audit/record";
import type { Context } from "@/lib/core/context";
import type { Action, Prisma, Seat, Tx } from "@/lib/db/types";
import { answeredBefore, type Identity, rememberKey } from "./idempotency";
import { OPEN_STATES } from "./open";
import { type ActionWithSeats, WITH_SEATS } from "./present";
import { recordActionChange } from "./progress";
import type { ActionKind } from "./views";

type Links = Pick<Prisma.ActionCreateInput, "lane"> &
  Partial<
    Pick<
      Action,
      | "recoveryId"
      | "checkpointId"
      | "messageId"
      | "sessionId"
      | "mode"
      | "stage"
      | "mailSeq"
      | "detail"
      | "wokenAt"
    >
  >;

interface Request {
  kind: ActionKind;
  seat: Seat;
  target: Seat;
  identity: Identity;
  /** The session that it is for, which a request need not name. It joins no action for another. */
  sessionId?: string;
  /** Stores what a new action carries. */
  attach(tx: Tx): Promise<Links>;
  /** Replaces what the same request carries, when that is still queued. */
  refresh?: Links;
}

/** These can be over before the second half of a double click arrives. */
const QUICK_KINDS: readonly ActionKind[] = ["refresh", "checkpoint", "compact", "wake"];
const DOUBLE_CLICK_MS = 1000;
/** Doing these twice does harm, so a repeat joins one that has been delivered too. */
const ONCE_KINDS: readonly ActionKind[] = ["compact", "delegate"];

/** The states in which an action takes in a repeat of its request. */
function stillAsked(kind: ActionKind, now: Date): Prisma.ActionWhereInput[] {
  const justNow = {
    state: { not: "cancelled" },
    createdAt: { gt: new Date(now.getTime() - DOUBLE_CLICK_MS) },
  };
  return [
    { state: { in: ONCE_KINDS.includes(kind) ? OPEN_STATES : ["queued"] } },
    ...(QUICK_KINDS.includes(kind) ? [justNow] : []),
  ];
}

/** Asking again for what is still queued joins that action, so a double click makes one. */
export async function enqueueIn(tx: Tx, ctx: Context, request: Request): Promise<ActionWithSeats> {
  const { kind, seat, target, identity, sessionId } = request;
  const answered = await answeredBefore(tx, identity);
  if (answered) return answered;

  const same = { seatId: seat.id, targetSeatId: target.id, sessionId, fingerprint: identity.fingerprint };
  const unattended = !("role" in ctx.caller);
  const waiting = await tx.action.findFirst({ where: { ...same, OR: stillAsked(kind, ctx.now()) } });
  const action = waiting
    ? await tx.action.update({
        where: { seq: waiting.seq },
        // Once a person has asked for it too, no budget holds it.
        data: { ...request.refresh, unattended: waiting.unattended && unattended },
        include: WITH_SEATS,
      })
    : await tx.action.create({
        data: {
          ...same,
          ...(await request.attach(tx)),
          kind,
          state: "queued",
          requestedBy: ctx.caller.name,
          unattended,
          createdAt: ctx.now(),
        },
        include: WITH_SEATS,
      });
  await rememberKey(tx, identity, action.seq);
  await recordAudit(tx, ctx, `action.${kind}`, seat.name, target.id === seat.id ? null : `to ${target.name}`);
  await recordActionChange(tx, ctx, action);
  return action;
}

export function enqueue(ctx: Context, request: Request): Promise<ActionWithSeats> {
  return ctx.store.write((tx) => enqueueIn(tx, ctx, request));
}
