import { randomBytes } from "node:crypto";
import { OPEN_STATES } from "@/lib/actions/open";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import type { Reader, Tx } from "@/lib/db/types";
import { type Decision, decide, isCounted } from "./decide";
import type { Errand } from "./errands";
import { dueMailWhere, readWakeFacts, type WakeFacts } from "./facts";
import type { Order } from "./protocol";
import { wakeText } from "./text";

/** The errands that one taker can carry out. */
export type Serves = (errand: Errand) => boolean;

/** A hold that has no end of its own is looked at again after this long. */
const HELD_REST_MS = 5000;
const IDLE_REST_MS = 60_000;

async function inDemand(db: Reader, now: Date, seatIds: readonly string[]): Promise<string[]> {
  if (seatIds.length === 0) return [];
  const only = seatIds.length === 1 ? seatIds[0] : undefined;
  const mail = await db.delivery.groupBy({
    by: ["recipientId"],
    where: { ...dueMailWhere(now), recipientId: only },
  });
  const asked = await db.action.groupBy({
    by: ["targetSeatId"],
    where: { state: "queued", targetSeatId: only },
  });
  const wanted = new Set([...mail.map((row) => row.recipientId), ...asked.map((row) => row.targetSeatId)]);
  return seatIds.filter((id) => wanted.has(id));
}

async function decideFor(
  db: Reader,
  ctx: Context,
  seatIds: string[],
): Promise<{ facts: WakeFacts; decision: Decision }[]> {
  if (seatIds.length === 0) return [];
  const seats = await db.seat.findMany({ where: { id: { in: seatIds } } });
  return (await readWakeFacts(db, ctx, seats)).map((facts) => ({
    facts,
    decision: decide(facts, ctx.now()),
  }));
}

/** The seats for which this taker has something to do now, and how long it may rest if nothing changes. */
export async function lookForErrands(
  ctx: Context,
  seatIds: readonly string[],
  serves: Serves,
): Promise<{ due: string[]; restMs: number }> {
  const db = ctx.store.read;
  const due: string[] = [];
  let restMs = IDLE_REST_MS;
  for (const { facts, decision } of await decideFor(db, ctx, await inDemand(db, ctx.now(), seatIds))) {
    if (!decision) continue;
    if ("send" in decision && serves(decision.send)) due.push(facts.seat.id);
    const until = "hold" in decision ? decision.hold.until : undefined;
    restMs = Math.min(restMs, HELD_REST_MS, until ? until.getTime() - ctx.now().getTime() : Infinity);
  }
  return { due, restMs: Math.max(0, restMs) };
}

/** An agent's own request goes on with the chain that it was made in. */
function hopsOf({ config }: WakeFacts, { action, causes }: Errand): number {
  if (action) return action.unattended ? (config?.hops ?? 0) : 0;
  return causes.reduce((fewest, { hops }) => Math.min(fewest, hops), Infinity);
}

async function beginCompaction(tx: Tx, { action, session }: Errand): Promise<void> {
  const compactionsBefore = await tx.compaction.count({ where: { sessionId: session?.id ?? "" } });
  await tx.action.updateMany({
    where: { seq: action?.seq ?? 0, state: { in: OPEN_STATES } },
    data: { stage: "sending", compactionsBefore },
  });
}

/** Decides again inside the transaction: so one taker gets it, and none if the mail has been read meanwhile. */
export function takeOrder(
  ctx: Context,
  seatId: string,
  serves: Serves,
  state: "taken" | "sent" = "taken",
): Promise<Order | null> {
  return ctx.store.write(async (tx) => {
    const [found] = await decideFor(tx, ctx, [seatId]);
    if (!found?.decision || !("send" in found.decision) || !serves(found.decision.send)) return null;
    const errand = found.decision.send;
    const { kind, route, session, action, mail } = errand;
    const id = randomBytes(6).toString("hex");
    await tx.dispatch.create({
      data: {
        ...{ id, seatId, kind, route, state },
        sessionId: session?.id,
        mailSeq: action?.mailSeq ?? mail.at(-1)?.seq ?? 0,
        actionSeq: action?.seq ?? 0,
        hops: hopsOf(found.facts, errand),
        counted: isCounted(errand),
        takenAt: ctx.now(),
      },
    });
    if (kind === "compact") await beginCompaction(tx, errand);
    await recordChange(tx, ctx, "seat", seatId);
    const { harness } = found.facts.seat;
    const text = kind === "wake" ? wakeText(id, errand) : "";
    return { id, kind, route, seatId, harness, sessionId: session?.externalId ?? null, text };
  });
}
