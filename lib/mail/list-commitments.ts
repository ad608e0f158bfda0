import { z } from "zod";
import { requireSeat } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { limitSchema, offsetSchema } from "@/lib/memory/fields";
import { type CommitmentWithMessage, openCommitments } from "./commitments";
import { endingsOf } from "./settle-commitments";

/** The cache may know of an ending that has not been written down yet. */
async function stillOpen(ctx: Context, seatId: string): Promise<CommitmentWithMessage[]> {
  const unresolved = await openCommitments(ctx.store.read, seatId);
  const endings = await endingsOf(ctx, unresolved);
  return unresolved.filter(({ id }) => !endings.has(id));
}

export const listCommitments = defineOperation({
  name: "commitments.list",
  summary: "Your open promises, claims, rulings and verdicts, newest first. Declare them in add_message.",
  allow: ["seat"],
  input: z.strictObject({ limit: limitSchema(50, 200), offset: offsetSchema }),
  output: z.object({
    total: z.number(),
    commitments: z.array(
      z.object({
        id: z.string(),
        kind: z.string(),
        text: z.string(),
        ref: z.string().nullable(),
        detected: z.boolean(),
        messageId: z.string(),
        to: z.string(),
        sentAt: z.string(),
      }),
    ),
  }),
  async run(ctx, { limit, offset }) {
    const open = await stillOpen(ctx, requireSeat(ctx.caller).id);
    return {
      total: open.length,
      commitments: open.slice(offset, offset + limit).map(({ id, kind, text, ref, detected, message }) => ({
        id,
        kind,
        text,
        ref,
        detected,
        messageId: message.id,
        to: message.address,
        sentAt: message.sentAt.toISOString(),
      })),
    };
  },
});
