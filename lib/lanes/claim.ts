import { z } from "zod";
import { requireSeat } from "@/lib/auth/permissions";
import { defineOperation } from "@/lib/core/operation";
import { seatWhereabouts } from "@/lib/memory/whereabouts";
import { hasEnded, knownLanes } from "./github";
import { namesOf, sharesName } from "./names";
import { laneTextSchema, parseLane } from "./parse";
import { laneFields, presentHolder } from "./present";
import { stakeClaim } from "./stake";
import { holderViewSchema } from "./views";

function adviceOn(collision: boolean, shared: boolean, ended: string | null): string {
  if (ended) return `GitHub last showed it as ${ended}, so the claim ends unless it has been reopened.`;
  if (collision)
    return "Another seat is on this lane, and has been told. Agree by mail who keeps it, or call release_lane.";
  return shared
    ? "Another seat was on this lane and is not at work now. See what it left."
    : "The lane is yours.";
}

export const claimLane = defineOperation({
  name: "lanes.claim",
  summary: "Claim a piece of work before you start on it. Answers with who else is on it.",
  allow: ["seat"],
  input: z.strictObject({ lane: laneTextSchema.describe("#12, owner/name#12 or a branch.") }),
  output: z.object({
    lane: z.string(),
    collision: z.boolean(),
    others: z.array(holderViewSchema),
    advice: z.string(),
  }),
  run(ctx, input) {
    const seat = requireSeat(ctx.caller);
    return ctx.store.write(async (tx) => {
      const here = await seatWhereabouts(tx, seat, ctx.now());
      const lane = parseLane(ctx, input.lane, here.project);
      const { groups } = await stakeClaim(tx, ctx, seat, here, lane);
      const group = groups.find(({ names }) => sharesName(names, namesOf(lane)));
      const others = (group?.holders ?? []).filter((holder) => holder.seat.id !== seat.id).map(presentHolder);
      const collision = group?.colliding.some((holder) => holder.seat.id === seat.id) ?? false;
      const facts = lane.laneNumber ? (await knownLanes(tx, [lane])).factsOf(lane) : null;
      const advice = adviceOn(collision, others.length > 0, facts && hasEnded(facts) ? facts.state : null);
      return { lane: laneFields(lane).lane, collision, others, advice };
    });
  },
});
