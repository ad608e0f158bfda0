import { z } from "zod";
import { requireActingFor } from "@/lib/auth/permissions";
import { completeCheckpointSchema } from "@/lib/checkpoints/fields";
import { defineOperation } from "@/lib/core/operation";
import { requestDelegation } from "@/lib/delegation/request";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { sessionInView } from "@/lib/seats/session-in-view";
import { answeredBefore, identify } from "./idempotency";
import { presentAction } from "./present";
import { requestRecovery } from "./recover";
import { actionViewSchema } from "./views";

const common = {
  name: seatKeySchema,
  sessionId: z.string().max(200).optional().describe("By default, the session that the roster shows."),
  idempotencyKey: z.string().min(1).max(255).optional(),
};

const inputSchema = z.discriminatedUnion(
  "kind",
  [
    z.strictObject({ kind: z.literal("recover"), ...common }),
    z.strictObject({
      kind: z.literal("delegate"),
      ...common,
      to: seatKeySchema,
      checkpoint: completeCheckpointSchema,
    }),
  ],
  { error: 'Expected "recover" or "delegate".' },
);

export const requestAction = defineOperation({
  name: "actions.request",
  summary: "Run a recovery and queue its brief, or delegate a checkpoint to another seat.",
  allow: ["operator", "seat", "machine"],
  input: inputSchema,
  output: actionViewSchema,
  async run(ctx, { name, idempotencyKey, ...asked }) {
    const seat = await getSeatRow(ctx.store.read, name);
    requireActingFor(ctx.caller, seat);
    const identity = identify(ctx.caller, { ...asked, seatId: seat.id }, idempotencyKey);
    const answered = await answeredBefore(ctx.store.read, identity);
    if (answered) return presentAction(answered);

    const session = await sessionInView(ctx, seat, asked.sessionId);
    return presentAction(
      asked.kind === "recover"
        ? await requestRecovery(ctx, seat, session, identity)
        : await requestDelegation(ctx, seat, session, asked, identity),
    );
  },
});
