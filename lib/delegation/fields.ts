import { z } from "zod";
import { delegationModeSchema } from "@/lib/actions/views";
import { completeCheckpointSchema } from "@/lib/checkpoints/fields";
import { seatKeySchema } from "@/lib/seats/names";

export const delegationFields = {
  // It has no default here, so that a request without it keeps the fingerprint that its Idempotency-Key was stored with.
  mode: delegationModeSchema.optional().describe("By default, seat."),
  to: seatKeySchema.optional().describe("seat: the receiver. fresh: a name for the new seat, if you like."),
  harness: z
    .string()
    .max(40)
    .optional()
    .describe("fresh: claude-code, codex or gemini. By default, the giver's."),
  checkpoint: completeCheckpointSchema,
};

export type Delegation = z.output<z.ZodObject<typeof delegationFields>>;
