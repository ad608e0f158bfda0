import { z } from "zod";

export const QUEUE_NAMES = [
  "indexing",
  "embeddings",
  "summaries",
  "wakes",
  "actions",
  "alerts",
  "posts",
  "collectors",
] as const;
export type QueueName = (typeof QUEUE_NAMES)[number];

const queueSchema = z.object({
  name: z.enum(QUEUE_NAMES),
  /** Null when it is not in use, or not known. */
  depth: z.number().nullable(),
  oldestAt: z.string().nullable(),
  /** Why the depth is null, or may be too low. */
  note: z.string().nullable(),
});
export type QueueView = z.infer<typeof queueSchema>;

const sizeSchema = z.object({
  bytes: z.number(),
  /** Null until the first measurement is done. Largest first. */
  parts: z.array(z.object({ name: z.string(), bytes: z.number() })).nullable(),
  measuredAt: z.string().nullable(),
});
export type SizeView = z.infer<typeof sizeSchema>;

const budgetSchema = z.object({
  hasToken: z.boolean(),
  /** Both are null until GitHub has said, and again after the reset. */
  remaining: z.number().nullable(),
  resetAt: z.string().nullable(),
  fault: z.string().nullable(),
});
export type BudgetView = z.infer<typeof budgetSchema>;

export const lastBackupSchema = z.object({
  at: z.string(),
  /** Where it was written, or restored from. It may have been moved since. */
  host: z.string(),
  file: z.string(),
  bytes: z.number(),
  rows: z.number(),
});
export type LastBackup = z.infer<typeof lastBackupSchema>;

export const operationsSchema = z.object({
  /** The one that answered, if there are several. */
  server: z.object({ version: z.string(), node: z.string(), host: z.string(), startedAt: z.string() }),
  database: z.object({ dialect: z.enum(["sqlite", "postgres"]), location: z.string() }),
  size: sizeSchema,
  queues: z.array(queueSchema),
  github: budgetSchema,
  lastBackup: lastBackupSchema.nullable(),
});
export type OperationsView = z.infer<typeof operationsSchema>;
