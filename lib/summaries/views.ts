import { z } from "zod";

/** Drawn from the record, written by a chat endpoint, or imported from a Neo backup. */
export const summarySourceSchema = z.enum(["record", "model", "neo"]);
export type SummarySource = z.infer<typeof summarySourceSchema>;

export const summaryViewSchema = z.object({
  title: z.string(),
  /** `owner/name#number`, or a branch. */
  lane: z.string().nullable(),
  files: z.array(z.string()),
  outcome: z.string(),
  source: summarySourceSchema,
  /** The one that wrote it. */
  model: z.string().nullable(),
  /** The last activity that it covers. */
  at: z.string(),
});
export type SummaryView = z.infer<typeof summaryViewSchema>;

export const listedSummarySchema = summaryViewSchema.extend({
  id: z.string(),
  author: z.string(),
  /** Its session in the archive. Null for one that was imported without a transcript. */
  sessionId: z.string().nullable(),
  turns: z.number(),
});
export type ListedSummary = z.infer<typeof listedSummarySchema>;
