import { z } from "zod";
import { actionViewSchema } from "@/lib/actions/views";
import { levelSchema } from "@/lib/health/model";
import { confidenceSchema, FINDING_KEYS, recoveryStateSchema } from "@/lib/recovery/views";

const markBase = z.object({
  /** Marks of one thing on several seats' rows share it. */
  id: z.string(),
  at: z.string(),
  /** The page that shows it, or the seat's where the caller may not read that. A merge's is on GitHub. */
  url: z.string(),
});

const markSchema = z.discriminatedUnion("kind", [
  markBase.extend({ kind: z.literal("level"), level: levelSchema }),
  markBase.extend({
    kind: z.literal("compaction"),
    trigger: z.string(),
    tokensBefore: z.number().nullable(),
    outcome: z.enum(["recovered", "degraded", "unbriefed"]),
  }),
  markBase.extend({
    kind: z.literal("recovery"),
    confidence: confidenceSchema,
    state: recoveryStateSchema,
    unsettled: z.array(z.enum(FINDING_KEYS)),
  }),
  markBase.extend({
    kind: z.literal("mail"),
    /** A seat's mail is on its own row, and anybody else's on its recipients'. */
    direction: z.enum(["sent", "received", "handover"]),
    /** Who it went to, or came from. */
    party: z.string(),
    /** Null for a caller who may not read mail, and once it is retracted. */
    subject: z.string().nullable(),
  }),
  markBase.extend({ kind: z.literal("merge"), ref: z.string(), title: z.string().nullable() }),
  markBase.extend({
    kind: z.literal("action"),
    action: actionViewSchema.shape.kind,
    state: actionViewSchema.shape.state,
    requestedBy: z.string(),
  }),
]);
export type Mark = z.infer<typeof markSchema>;

const rowSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** When it worked, to the quarter of an hour or coarser, at its worst level then. */
  spans: z.array(z.object({ from: z.string(), to: z.string(), level: levelSchema })),
  /** Oldest first. */
  marks: z.array(markSchema),
});
export type SeatRow = z.infer<typeof rowSchema>;

export const catchUpSchema = z.object({
  since: z.string(),
  until: z.string(),
  /** Why the period starts there: `first-look` and `long-absence` stand in for a last look that is missing or too old. */
  start: z.enum(["chosen", "last-look", "first-look", "long-absence"]),
  /** What matters, most pressing first, without agents' text. */
  summary: z.array(z.object({ text: z.string(), pressing: z.boolean() })),
  /** Those on which anything happened, most pressing first. */
  seats: z.array(rowSchema),
  /** The kinds that had too many marks, of which only the latest are here. */
  truncated: z.array(z.string()),
});
export type CatchUp = z.infer<typeof catchUpSchema>;
