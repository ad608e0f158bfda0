import { z } from "zod";

/** A part that the record cannot supply is empty. */
export const checkpointDraftSchema = z.object({
  completedWork: z.string(),
  remainingTasks: z.string(),
  keyContext: z.string(),
  files: z.array(z.string()),
  blockers: z.string(),
});
export type CheckpointDraft = z.infer<typeof checkpointDraftSchema>;

const checkpointViewSchema = checkpointDraftSchema.extend({
  id: z.string(),
  origin: z.enum(["agent", "person", "record"]),
  author: z.string(),
  createdAt: z.string(),
});
export type CheckpointView = z.infer<typeof checkpointViewSchema>;

export const checkpointListSchema = z.object({
  checkpoints: z.array(checkpointViewSchema),
  nextCursor: z.string().nullable(),
});
export type CheckpointList = z.infer<typeof checkpointListSchema>;
