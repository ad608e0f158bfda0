import { z } from "zod";
import { MOMENTS } from "@/lib/harnesses/hook-dialect";
import { MAX_ID_LENGTH, MAX_PATH_LENGTH, openingSchema } from "@/lib/ingest/batch";
import { reportedMapSchema } from "@/lib/loadmap/reported";
import { MAX_REQUIRED } from "@/lib/reading/names";
import { requiredFileSchema } from "@/lib/reading/required-file";
import type { CheckoutReport } from "@/lib/seats/checkout-report";

const path = z.string().min(1).max(MAX_PATH_LENGTH);

const snapshotSchema = z.strictObject({
  takenAt: z.iso.datetime(),
  messages: z.array(z.strictObject({ role: z.enum(["user", "assistant"]), text: z.string() })).max(200),
  path,
});

const fileSchema = z.object({ path: z.string(), text: z.string(), changedAt: z.string().nullable() });

const checkoutReportSchema: z.ZodType<CheckoutReport, CheckoutReport> = z.object({
  exists: z.boolean(),
  git: z
    .object({
      remoteUrl: z.string().nullable(),
      branch: z.string().nullable(),
      defaultBranch: z.string().nullable(),
      uncommitted: z.array(z.string()),
      recentCommits: z.array(z.object({ sha: z.string(), subject: z.string(), at: z.string() })),
    })
    .nullable(),
  direction: z.array(fileSchema),
  handover: fileSchema.optional(),
});

const surroundingsSchema = openingSchema.pick({ cwd: true, remoteUrl: true, checkout: true }).extend({
  /** Null when git was too slow. */
  state: checkoutReportSchema.nullable(),
  /** The transcript's fingerprint at `proveAt`, which only someone who can read the file has. */
  proof: z.string().max(100).optional(),
});
export type Surroundings = z.infer<typeof surroundingsSchema>;

const readingOrderSchema = z.object({
  required: z.array(z.string()),
  map: z.boolean(),
  /** The size up to which a file's text is wanted. */
  maxText: z.number(),
});
export type ReadingOrder = z.infer<typeof readingOrderSchema>;

const readingSchema = z.object({
  files: z.array(requiredFileSchema).max(MAX_REQUIRED),
  /** One that this server cannot read must not cost the agent its brief. */
  map: reportedMapSchema.optional().catch(undefined),
});
export type Reading = z.infer<typeof readingSchema>;

const sessionFields = { harness: z.string().min(1).max(40), sessionId: z.string().min(1).max(MAX_ID_LENGTH) };

/** Fields that it does not know are ignored, so that a newer hook works with an older server. */
export const reportSchema = z.object({
  ...sessionFields,
  moment: z.enum(MOMENTS),
  /** Why the session starts: `startup`, `resume`, `compact`, `clear` or `fork`. */
  source: z.string().max(40).optional(),
  /** The session is heard of, but must be told nothing: this is its sub-agent, or a stop that was already held up. */
  mute: z.boolean().default(false),
  subagent: z.boolean().default(false),
  /** When it happened, if it is sent from the spool. Nothing can then be told. */
  spooledAt: z.iso.datetime().optional(),
  seat: z.string().max(200).optional(),
  window: z.int().min(1000).max(100_000_000).optional(),
  /** By which its machine can reach it. Those that this server does not know are ignored. */
  routes: z.array(z.string().max(40)).max(20).optional(),
  /** The wake that this prompt is. */
  wakeId: z.string().max(40).optional(),
  /** The delegation for which this agent was started. */
  startId: z.string().max(100).optional(),
  budget: z.int().min(10_000).max(100_000).default(10_000),
  /** Left out once the hook has uploaded what it can. The server never opens the path. */
  transcript: z.strictObject({ path, size: z.int().min(0) }).optional(),
  surroundings: surroundingsSchema.optional(),
  snapshot: snapshotSchema.optional(),
  /** The hook can carry out a reading order, which an older one must not be given. */
  canRead: z.boolean().optional(),
  reading: readingSchema.optional(),
});
export type Report = z.output<typeof reportSchema>;
export type ReportInput = z.input<typeof reportSchema>;

export const answerSchema = z.object({
  /** Slow work that the hook does only on request, and then reports again. */
  needs: z.enum(["surroundings", "transcript", "reading"]).optional(),
  order: readingOrderSchema.optional(),
  proveAt: z.number().optional(),
  /** For the model. It counts as delivered once `receipt` has been sent back. */
  telling: z.object({ text: z.string(), receipt: z.string(), hasBrief: z.boolean() }).optional(),
});
export type Answer = z.infer<typeof answerSchema>;

export const receiptSchema = z.object({ ...sessionFields, receipt: z.string().max(100) });
export type Receipt = z.infer<typeof receiptSchema>;
