import type { SeatCaller } from "@/lib/auth/caller";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import type { Message, Tx } from "@/lib/db/types";
import { findRefs, parseRef } from "@/lib/github/refs";
import { scopeOf } from "@/lib/mail/refs";
import { seatWhereabouts, type Whereabouts } from "@/lib/memory/whereabouts";
import { takeLane } from "./claims";
import type { PlacedLane } from "./names";
import { settleLanes } from "./settle";
import type { Survey } from "./survey";

const MAX_HELD = 50;
const CLAIM_TAG = /\[lane-(?:claim|override)\]/i;
/** The subject of a reply repeats what the other party wrote. */
const ANSWER = /^\W{0,3}(?:re|fwd?|ack)\b/i;

export async function stakeClaim(
  tx: Tx,
  ctx: Context,
  seat: SeatCaller,
  { session }: Whereabouts,
  lane: PlacedLane,
): Promise<Survey> {
  await takeLane(
    tx,
    ctx,
    { seatId: seat.id, sessionId: seat.sessionId ?? session?.externalId ?? null },
    lane,
  );
  if ((await tx.laneClaim.count({ where: { current: true, seatId: seat.id, state: "held" } })) > MAX_HELD) {
    throw new WatchbillError("conflict", `A seat may hold ${MAX_HELD} lanes. Give one up with release_lane.`);
  }
  return settleLanes(tx, ctx);
}

/** A tagged subject claims the first ref after the tag, else the first in it, else the message's only one. */
export async function claimFromMail(tx: Tx, ctx: Context, { subject, refs }: Message): Promise<void> {
  const tag = CLAIM_TAG.exec(subject);
  if (!tag || ANSWER.test(subject) || ctx.caller.kind !== "seat") return;
  const here = await seatWhereabouts(tx, ctx.caller, ctx.now());
  const { repo, enterpriseHost } = scopeOf(ctx, here.project);
  const [named] = findRefs(`${subject.slice(tag.index)}\n${subject}`, repo, enterpriseHost);
  const ref = named ?? (Array.isArray(refs) && refs.length === 1 ? parseRef(String(refs[0]), null) : null);
  if (!ref) return;
  const lane = { projectId: here.project.id, laneRepo: ref.repo, laneNumber: ref.number, laneBranch: null };
  await stakeClaim(tx, ctx, ctx.caller, here, lane);
}
