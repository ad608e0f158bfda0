import { requireActingFor } from "@/lib/auth/permissions";
import { setAlarm } from "@/lib/changes/alarm";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { findHooked, type HookedSession } from "@/lib/hooks/bind";
import {
  takenWakeSchema,
  WAIT_MS,
  type WaitAnswer,
  type WaiterRequest,
  waitAnswerSchema,
  waiterSchema,
} from "./protocol";
import { bearsOnWakes } from "./serve";
import { lookForErrands, type Serves, takeOrder } from "./take";

/** The time that a waiter has to call again. */
const BETWEEN_CALLS_MS = 15_000;

function servesOnly({ id }: HookedSession): Serves {
  return ({ route, session }) => route === "rewake" && session?.id === id;
}

async function findOwn(ctx: Context, request: WaiterRequest): Promise<HookedSession | null> {
  const session = await findHooked(ctx.store.read, request);
  // A seat's waiter can come before the hook that makes the session that seat's.
  if (ctx.caller.kind === "seat" && session?.seatId !== ctx.caller.id) return null;
  if (session) requireActingFor(ctx.caller, session.seat);
  return session?.hook ? session : null;
}

function noteWaiting(
  ctx: Context,
  { id: sessionId, seatId, hook }: HookedSession,
  forMs: number,
): Promise<void> {
  return ctx.store.write(async (tx) => {
    const now = ctx.now();
    await tx.sessionHook.update({
      where: { sessionId },
      data: { waiterUntil: new Date(now.getTime() + forMs) },
    });
    if (!hook?.waiterUntil || hook.waiterUntil <= now) await recordChange(tx, ctx, "seat", seatId);
  });
}

async function awaitWake(ctx: Context, request: WaiterRequest): Promise<WaitAnswer> {
  const until = performance.now() + WAIT_MS;
  const known = { seatId: null as string | null, open: false };
  const alarm = await setAlarm(
    ctx.store,
    (change) => bearsOnWakes(change) && (!known.seatId || (change.seatId ?? known.seatId) === known.seatId),
    ctx.signal,
  );
  try {
    while (performance.now() < until && !ctx.signal?.aborted && !alarm.broken()) {
      const session = await findOwn(ctx, request);
      const ended = session?.activity === "ended";
      // A resumed session's waiter can come before the hook that reports the resume.
      if (ended && known.open) return { next: "stop" };
      known.seatId = session?.seatId ?? null;
      let restMs = WAIT_MS;
      if (session && !ended) {
        if (!known.open) await noteWaiting(ctx, session, WAIT_MS + BETWEEN_CALLS_MS);
        known.open = true;
        const found = await lookForErrands(ctx, [session.seatId], servesOnly(session));
        if (found.due.length > 0) return { next: "take" };
        restMs = found.restMs;
      }
      await alarm.sleep(Math.min(restMs, until - performance.now()));
    }
    const ended =
      !ctx.signal?.aborted && !alarm.broken() && (await findOwn(ctx, request))?.activity === "ended";
    return { next: ended ? "stop" : "wait" };
  } finally {
    alarm.close();
  }
}

export const waitForWake = defineOperation({
  name: "wakes.wait",
  summary: `For a session's waiter. Answers when a wake is due, or after ${WAIT_MS / 1000} seconds.`,
  allow: ["machine", "seat"],
  input: waiterSchema,
  output: waitAnswerSchema,
  run: awaitWake,
});

export const takeWake = defineOperation({
  name: "wakes.take",
  summary:
    "A waiter takes the wake that is due. It is a second request, so that none goes to a waiter that has died.",
  allow: ["machine", "seat"],
  input: waiterSchema,
  output: takenWakeSchema,
  async run(ctx, request) {
    const session = await findOwn(ctx, request);
    const order = session && (await takeOrder(ctx, session.seatId, servesOnly(session), "sent"));
    return { text: order?.text };
  },
});
