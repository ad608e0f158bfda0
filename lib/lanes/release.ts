import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import type { SeatCaller } from "@/lib/auth/caller";
import { requireActingFor, requireSeat } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import type { Tx } from "@/lib/db/types";
import { seatWhereabouts } from "@/lib/memory/whereabouts";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { currentClaims, giveUpLane, laneOfSession } from "./claims";
import { isHeld } from "./in-force";
import { namesOf, type PlacedLane, placed, sharesName } from "./names";
import { tellReleased } from "./notices";
import { laneTextSchema, parseLane } from "./parse";
import { laneFields } from "./present";
import { settleLanes } from "./settle";
import { surveyLanes } from "./survey";

const outputSchema = z.object({ released: z.string() });

const textOf = (lane: PlacedLane): string => laneFields(lane).lane;

/** The lane that was named, under each name by which the seat is on it. */
async function meantBy(
  tx: Tx,
  ctx: Context,
  seat: SeatCaller,
  text: string | undefined,
): Promise<PlacedLane[]> {
  const { project, session } = await seatWhereabouts(tx, seat, ctx.now());
  if (text === undefined) {
    const inForce = await laneOfSession(tx, seat.id, session, ctx.now());
    return inForce ? [inForce.lane] : [];
  }
  // A claim may be in another project than the seat's, or on a branch that cannot be claimed by name.
  const exact = (await currentClaims(tx, seat.id)).find((claim) => isHeld(claim) && textOf(claim) === text);
  const lane = exact ? placed(exact) : parseLane(ctx, text, project);
  const { groups, known } = await surveyLanes(tx, ctx.now());
  const group = groups.find(({ names }) => sharesName(names, namesOf(lane, known.factsOf)));
  return [
    lane,
    ...(group?.holders ?? []).flatMap((holder) => (holder.seat.id === seat.id ? holder.lane : [])),
  ];
}

async function release(
  tx: Tx,
  ctx: Context,
  seat: SeatCaller,
  text: string | undefined,
): Promise<PlacedLane> {
  const released: PlacedLane[] = [];
  for (const lane of await meantBy(tx, ctx, seat, text)) {
    const holder = { seatId: seat.id, sessionId: seat.sessionId };
    if (await giveUpLane(tx, ctx, holder, lane, { state: "released" })) released.push(lane);
  }
  const [lane] = released;
  if (!lane) {
    const held = (await currentClaims(tx, seat.id)).filter(isHeld).map(textOf);
    const holds = held.length > 0 ? `It has claimed ${held.join(", ")}.` : "It has no claim.";
    throw new WatchbillError("not_found", `${seat.name} is not on ${text ? "that" : "a"} lane. ${holds}`);
  }
  await settleLanes(tx, ctx);
  return lane;
}

export const releaseLane = defineOperation({
  name: "lanes.release",
  summary: "Give up a lane, which clears a collision on it.",
  allow: ["seat"],
  input: z.strictObject({ lane: laneTextSchema.optional().describe("Default: the one you are on.") }),
  output: outputSchema,
  async run(ctx, { lane }) {
    const seat = requireSeat(ctx.caller);
    return { released: textOf(await ctx.store.write((tx) => release(tx, ctx, seat, lane))) };
  },
});

export const releaseSeatLane = defineOperation({
  name: "lanes.releaseSeat",
  summary: "Take a seat off a lane, claimed or not. The seat is told by mail.",
  allow: ["operator", "seat", "machine"],
  input: z.strictObject({
    name: seatKeySchema,
    lane: laneTextSchema.optional().describe("By default, the one it is on."),
  }),
  output: outputSchema,
  run(ctx, input) {
    return ctx.store.write(async (tx) => {
      const seat = await getSeatRow(tx, input.name);
      requireActingFor(ctx.caller, seat);
      const lane = await release(
        tx,
        ctx,
        { kind: "seat", id: seat.id, name: seat.name, sessionId: null },
        input.lane,
      );
      if (ctx.caller.kind !== "seat") await tellReleased(tx, ctx, seat.id, lane, ctx.caller.name);
      await recordAudit(tx, ctx, "lanes.release", seat.name, textOf(lane));
      return { released: textOf(lane) };
    });
  },
});
