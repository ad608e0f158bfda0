import { z } from "zod";

export const outcomeSchema = z.enum(["ok", "denied"]);

const auditEntryViewSchema = z.object({
  id: z.number(),
  at: z.string(),
  actor: z.object({ kind: z.string(), name: z.string() }),
  action: z.string(),
  target: z.string().nullable(),
  outcome: outcomeSchema,
  detail: z.string().nullable(),
  /** A denial's repeats are counted on its first entry, for an hour. */
  times: z.number(),
  lastAt: z.string(),
});
export type AuditEntryView = z.infer<typeof auditEntryViewSchema>;

export const auditListSchema = z.object({
  entries: z.array(auditEntryViewSchema),
  nextCursor: z.string().nullable(),
});
