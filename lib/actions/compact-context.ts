import { z } from "zod";
import { requireSeat } from "@/lib/auth/permissions";
import { defineOperation } from "@/lib/core/operation";
import { requestAction } from "./request";
import { actionViewSchema } from "./views";

export const compactContext = defineOperation({
  name: "actions.compactContext",
  summary:
    "Have your own context compacted once this turn has ended. A recovery brief follows. Write your handover first.",
  allow: ["seat"],
  input: z.strictObject({}),
  output: actionViewSchema.pick({ id: true, state: true, detail: true }),
  async run(ctx) {
    const { id, state, detail } = await requestAction(ctx, {
      kind: "compact",
      name: requireSeat(ctx.caller).id,
    });
    return { id, state, detail };
  },
});
