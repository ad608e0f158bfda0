import { z } from "zod";
import { requireActingFor } from "@/lib/auth/permissions";
import { defineOperation } from "@/lib/core/operation";
import { HARNESSES } from "@/lib/harnesses/registry";
import { STARTERS } from "@/lib/harnesses/start-registry";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { sessionInView } from "@/lib/seats/session-in-view";
import { freshAbility } from "./fresh-ability";
import { subagentAbility } from "./subagent";
import { delegationOptionsSchema } from "./views";

export const getDelegationOptions = defineOperation({
  name: "delegation.options",
  summary: "Whether a seat's work can go to a sub-agent or a fresh agent, and if not, why.",
  allow: ["operator", "seat", "machine"],
  input: z.strictObject({ name: seatKeySchema, sessionId: z.string().max(200).optional() }),
  output: delegationOptionsSchema,
  async run(ctx, { name, sessionId }) {
    const seat = await getSeatRow(ctx.store.read, name);
    requireActingFor(ctx.caller, seat);
    const session = await sessionInView(ctx, seat, sessionId);
    const fresh = HARNESSES.filter(({ id }) => STARTERS.has(id)).map(async ({ id, label }) => ({
      harness: id,
      label,
      ...(await freshAbility(ctx.store.read, ctx, { seat, session }, id)),
    }));
    return { subagent: subagentAbility({ seat, session }, ctx.now()), fresh: await Promise.all(fresh) };
  },
});
