import { z } from "zod";

export const actionViewSchema = z.object({
  id: z.string(),
  kind: z.enum(["recover", "delegate"]),
  state: z.enum(["queued", "delivered", "done", "failed", "cancelled", "expired"]),
  seat: z.string(),
  /** The receiver of a delegation. */
  to: z.string().nullable(),
  requestedBy: z.string(),
  /** How far it got, in a sentence without agents' text. */
  detail: z.string(),
  recoveryId: z.string().nullable(),
  checkpointId: z.string().nullable(),
  messageId: z.string().nullable(),
  createdAt: z.string(),
  deliveredAt: z.string().nullable(),
  finishedAt: z.string().nullable(),
});
export type ActionView = z.infer<typeof actionViewSchema>;

export const actionListSchema = z.object({
  actions: z.array(actionViewSchema),
  nextCursor: z.string().nullable(),
});
export type ActionList = z.infer<typeof actionListSchema>;
