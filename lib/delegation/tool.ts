import { z } from "zod";
import { requestAction } from "@/lib/actions/request";
import { actionViewSchema, delegationModeSchema } from "@/lib/actions/views";
import { requireSeat } from "@/lib/auth/permissions";
import { completeCheckpointSchema } from "@/lib/checkpoints/fields";
import { defineOperation } from "@/lib/core/operation";
import { delegationFields } from "./fields";

export const delegateWork = defineOperation({
  name: "delegation.delegateWork",
  summary:
    "Hand your work on with a complete checkpoint: to another seat, or to a fresh agent started in your checkout. Your lane moves when it accepts.",
  allow: ["seat"],
  input: z.strictObject({
    // An agent needs no telling to start a sub-agent of its own, so that mode is not offered.
    mode: delegationModeSchema.exclude(["subagent"]).optional(),
    to: delegationFields.to,
    harness: delegationFields.harness,
    ...completeCheckpointSchema.shape,
  }),
  output: actionViewSchema.pick({ id: true, state: true, to: true, detail: true, messageId: true }),
  async run(ctx, { mode, to, harness, ...checkpoint }) {
    const name = requireSeat(ctx.caller).id;
    const action = await requestAction(ctx, { kind: "delegate", name, mode, to, harness, checkpoint });
    const { id, state, detail, messageId } = action;
    return { id, state, to: action.to, detail, messageId };
  },
});
