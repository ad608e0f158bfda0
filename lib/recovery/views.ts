import { z } from "zod";

export const confidenceSchema = z.enum(["recovered", "degraded"]);
export type Confidence = z.infer<typeof confidenceSchema>;
/** `self-reported` is a ledger that the agent wrote itself, of which Watchbill checked nothing. */
export const recoveryStateSchema = z.enum(["prepared", "delivered", "acknowledged", "self-reported"]);
/** Why a hook asked for a brief. */
export const occasionSchema = z.enum(["compaction", "resume", "start", "request", "delegation"]);
export type Occasion = z.infer<typeof occasionSchema>;

/** The ledger's keys, in order. The second check has two. */
export const CHECK_KEYS = [
  "mailbox",
  "sunset-body",
  "outbox",
  "recency",
  "semantic",
  "live-state",
  "direction",
] as const;
export type CheckKey = (typeof CHECK_KEYS)[number];

/** `reading` is among a recovery's checks only when a required file or a memory index was not loaded. */
export const FINDING_KEYS = [...CHECK_KEYS, "reading"] as const;

export const checkViewSchema = z.object({
  key: z.enum(FINDING_KEYS),
  status: z.enum(["ok", "empty", "failed", "skipped"]),
  /** Its ledger line. This and what follows are withheld from a caller who may not read text. */
  summary: z.string().nullable(),
  findings: z.array(z.string()),
  /** What would settle a check that failed or was skipped. */
  remedy: z.string().nullable(),
});
export type CheckView = z.infer<typeof checkViewSchema>;

export const recoveryViewSchema = z.object({
  id: z.string(),
  seat: z.string(),
  state: recoveryStateSchema,
  confidence: confidenceSchema,
  requestedBy: z.string(),
  occasion: occasionSchema.nullable(),
  at: z.string(),
  deliveredAt: z.string().nullable(),
  /** When the session's transcript showed the brief. Only a hook's brief is confirmed. */
  confirmedAt: z.string().nullable(),
  acknowledgedAt: z.string().nullable(),
  /** What the agent said on acknowledging. The note is withheld like the ledger. */
  agentVerdict: confidenceSchema.nullable(),
  agentNote: z.string().nullable(),
  checks: z.array(checkViewSchema),
  ledger: z.string().nullable(),
  brief: z.string().nullable(),
});
export type RecoveryView = z.infer<typeof recoveryViewSchema>;

export const recoveryListSchema = z.object({
  recoveries: z.array(recoveryViewSchema),
  nextCursor: z.string().nullable(),
});
