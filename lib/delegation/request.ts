import { enqueue } from "@/lib/actions/enqueue";
import type { Identity } from "@/lib/actions/idempotency";
import type { ActionWithSeats } from "@/lib/actions/present";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import type { Seat, Session } from "@/lib/db/types";
import { getSeatRow } from "@/lib/seats/find";
import { seatHealth } from "@/lib/seats/seat-health";
import { sessionInView } from "@/lib/seats/session-in-view";
import type { Delegation } from "./fields";
import { delegateToFresh } from "./fresh";
import { type Giver, mailAsTask } from "./giver";
import { delegateToSubagent } from "./subagent";

async function whyNotWoken(ctx: Context, receiver: Seat): Promise<"benched" | "red" | undefined> {
  if (receiver.benchedAt) return "benched";
  const { level, past } = seatHealth(await sessionInView(ctx, receiver, undefined), ctx.now());
  return level === "red" && !past ? "red" : undefined;
}

async function delegateToSeat(
  ctx: Context,
  giver: Giver,
  { to, checkpoint }: Delegation,
  identity: Identity,
): Promise<ActionWithSeats> {
  const { seat } = giver;
  if (!to) throw new WatchbillError("invalid_input", "to: Name the seat that takes the work over.");
  const target = await getSeatRow(ctx.store.read, to);
  if (target.id === seat.id) {
    throw new WatchbillError("invalid_input", `to: ${seat.name} already has this work. Choose another seat.`);
  }
  const stage = await whyNotWoken(ctx, target);
  return enqueue(ctx, {
    kind: "delegate",
    seat,
    target,
    identity,
    attach: async (tx) => ({
      ...(await mailAsTask(tx, ctx, giver, checkpoint, { to: target.id })),
      mode: "seat",
      stage,
    }),
  });
}

const MODES = { seat: delegateToSeat, subagent: delegateToSubagent, fresh: delegateToFresh };

export async function requestDelegation(
  ctx: Context,
  seat: Seat,
  session: Session | null,
  asked: Delegation,
  identity: Identity,
): Promise<ActionWithSeats> {
  const { mode = "seat", harness } = asked;
  if (harness !== undefined && mode !== "fresh") {
    throw new WatchbillError("invalid_input", 'harness: Only mode "fresh" takes one. Leave it out.');
  }
  return MODES[mode](ctx, { seat, session }, asked, identity);
}
