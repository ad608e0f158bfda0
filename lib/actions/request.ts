import { z } from "zod";
import type { Caller } from "@/lib/auth/caller";
import { hasRole, requireActingFor } from "@/lib/auth/permissions";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import type { Seat } from "@/lib/db/types";
import { delegationFields } from "@/lib/delegation/fields";
import { requestDelegation } from "@/lib/delegation/request";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { sessionInView } from "@/lib/seats/session-in-view";
import { requestOfAgent } from "./ask";
import { answeredBefore, identify } from "./idempotency";
import { presentAction } from "./present";
import { requestRecovery } from "./recover";
import { actionKindSchema, actionViewSchema } from "./views";

const common = {
  name: seatKeySchema,
  sessionId: z.string().max(200).optional().describe("By default, the session that the roster shows."),
  idempotencyKey: z.string().min(1).max(255).optional(),
};

const inputSchema = z.discriminatedUnion(
  "kind",
  [
    z.strictObject({ kind: actionKindSchema.exclude(["delegate"]), ...common }),
    z.strictObject({ kind: z.literal("delegate"), ...common, ...delegationFields }),
  ],
  { error: `Expected one of ${actionKindSchema.options.join(", ")}.` },
);

/** Not the machine's token either, which every agent on that machine can read. */
function requireMayCompact(caller: Caller, seat: Seat): void {
  if (hasRole(caller, "operator") || (caller.kind === "seat" && caller.id === seat.id)) return;
  throw new WatchbillError("forbidden", `Only an operator or ${seat.name} itself may compact its context.`);
}

export const requestAction = defineOperation({
  name: "actions.request",
  summary: "Ask a seat to recover, refresh, save a checkpoint, delegate or compact, or test its wake.",
  allow: ["operator", "seat", "machine"],
  input: inputSchema,
  output: actionViewSchema,
  async run(ctx, { name, idempotencyKey, ...asked }) {
    const { caller } = ctx;
    const seat = await getSeatRow(ctx.store.read, name);
    if (asked.kind === "compact") requireMayCompact(caller, seat);
    requireActingFor(caller, seat);
    const identity = identify(caller, { ...asked, seatId: seat.id }, idempotencyKey);
    const answered = await answeredBefore(ctx.store.read, identity);
    if (answered) return presentAction(answered);

    const own = caller.kind === "seat" ? caller.sessionId : null;
    const session = await sessionInView(ctx, seat, asked.sessionId ?? own ?? undefined);
    if (asked.kind === "delegate")
      return presentAction(await requestDelegation(ctx, seat, session, asked, identity));
    if (asked.kind === "recover") return presentAction(await requestRecovery(ctx, seat, session, identity));
    // A test takes the way that mail would, unless it is told which session to try.
    const addressee = asked.kind === "wake" && !asked.sessionId ? null : session;
    return presentAction(await requestOfAgent(ctx, asked.kind, seat, addressee, identity));
  },
});
