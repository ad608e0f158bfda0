import { enqueueIn } from "@/lib/actions/enqueue";
import { answeredBefore, type Identity, rememberKey } from "@/lib/actions/idempotency";
import { OPEN_STATES } from "@/lib/actions/open";
import { type ActionWithSeats, WITH_SEATS } from "@/lib/actions/present";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { parseInput } from "@/lib/core/parse-input";
import type { Seat, Tx } from "@/lib/db/types";
import { STARTERS } from "@/lib/harnesses/start-registry";
import { freeSeatName, requireFreeName, seatNameSchema } from "@/lib/seats/names";
import type { Delegation } from "./fields";
import { freshAbility } from "./fresh-ability";
import { type Giver, mailAsTask, requirePossible } from "./giver";
import { RUNNING } from "./start/stages";

/** A start that came to nothing leaves its seat empty, and the next try takes that one. */
function spareSeat(tx: Tx, giver: Seat, harness: string, name: string | undefined): Promise<Seat | null> {
  const toCollect = {
    some: { mode: "fresh", seatId: giver.id },
    none: { OR: [{ state: { in: OPEN_STATES } }, RUNNING] },
  };
  return tx.seat.findFirst({
    where: { name, harness, connectedAt: null, sessions: { none: {} }, toCollect },
  });
}

/** It has no folder of its own, so the checkout's other sessions keep the seat that they have. */
async function addSeat(tx: Tx, ctx: Context, giver: Giver, harness: string, name?: string): Promise<Seat> {
  const { seat, session } = giver;
  if (name) await requireFreeName(tx, name, null);
  // After shop-2 comes shop-3, if shop-2 was itself started this way.
  const wasStarted = (await tx.action.count({ where: { mode: "fresh", targetSeatId: seat.id } })) > 0;
  const made = await tx.seat.create({
    data: {
      name: name ?? (await freeSeatName(tx, wasStarted ? seat.name.replace(/-\d{1,3}$/, "") : seat.name)),
      named: true,
      harness,
      host: seat.host,
      projectId: session?.projectId ?? seat.projectId,
      createdAt: ctx.now(),
    },
  });
  await recordChange(tx, ctx, "seat", made.id);
  return made;
}

/** Makes the seat and leaves it the checkpoint. Its machine's collector starts the agent. */
export async function delegateToFresh(
  ctx: Context,
  giver: Giver,
  { to, harness = giver.seat.harness, checkpoint }: Delegation,
  identity: Identity,
): Promise<ActionWithSeats> {
  if (!STARTERS.has(harness)) {
    const known = [...STARTERS.keys()].join(", ");
    throw new WatchbillError("invalid_input", `harness: Watchbill can start ${known}. Name one of them.`);
  }
  const name = to === undefined ? undefined : parseInput(seatNameSchema, to);
  const { seat } = giver;
  return ctx.store.write(async (tx) => {
    const answered = await answeredBefore(tx, identity);
    if (answered) return answered;
    // The agent may be up before the second half of a double click arrives.
    const same = await tx.action.findFirst({
      where: {
        seatId: seat.id,
        fingerprint: identity.fingerprint,
        OR: [{ state: { in: OPEN_STATES } }, RUNNING],
      },
      include: WITH_SEATS,
    });
    if (same) {
      await rememberKey(tx, identity, same.seq);
      return same;
    }
    requirePossible(await freshAbility(tx, ctx, giver, harness));
    const target =
      (await spareSeat(tx, seat, harness, name)) ?? (await addSeat(tx, ctx, giver, harness, name));
    return enqueueIn(tx, ctx, {
      kind: "delegate",
      seat,
      target,
      identity,
      attach: async () => ({
        ...(await mailAsTask(tx, ctx, giver, checkpoint, { to: target.id, wakeSuppressed: true })),
        mode: "fresh",
        stage: "waiting",
      }),
    });
  });
}
