import { z } from "zod";

export const levelSchema = z.enum(["green", "yellow", "orange", "red"]);
export type Level = z.infer<typeof levelSchema>;

export const recommendationSchema = z.enum(["continue", "refresh", "delegate", "checkpoint"]);
export type Recommendation = z.infer<typeof recommendationSchema>;

const indicatorSchema = z.object({
  state: z.enum(["ok", "triggered", "unknown"]),
  value: z.number().nullable(),
  threshold: z.number(),
  /** One line of figures. It holds no transcript text, so a viewer may see it. */
  summary: z.string(),
  /** Paths, commands and error lines from the transcript, redacted. */
  evidence: z.array(z.string()),
});
export type Indicator = z.infer<typeof indicatorSchema>;

const indicatorsSchema = z.object({
  depth: indicatorSchema,
  tokens: indicatorSchema,
  drift: indicatorSchema,
  repeatedErrors: indicatorSchema,
  staleFiles: indicatorSchema,
  toolFailureRate: indicatorSchema,
});
export type Indicators = z.infer<typeof indicatorsSchema>;
export type IndicatorName = keyof Indicators;

export const contextUseSchema = z.object({
  tokens: z.number().nullable(),
  limit: z.number().nullable(),
  limitSource: z.enum(["override", "observed", "default", "window", "unknown"]),
  window: z.number().nullable(),
  windowAssumed: z.boolean(),
});
export type ContextUse = z.infer<typeof contextUseSchema>;

export const assessmentSchema = z.object({
  level: levelSchema,
  countedLevel: levelSchema,
  recommendation: recommendationSchema,
  /** Why the level is what it is, in a few words and without transcript text. */
  reason: z.string(),
  tooLittleEvidence: z.boolean(),
  /** A connected seat that is orange from tokens alone: compacting soon, recovery armed. */
  recoveryArmed: z.boolean(),
  indicators: indicatorsSchema,
  context: contextUseSchema,
});
export type Assessment = z.infer<typeof assessmentSchema>;

/** Shares run from 0 to 1. */
export const thresholdsSchema = z.strictObject({
  depthTurns: z.int().min(1),
  tokenShare: z.number().gt(0).max(1),
  criticalTokenShare: z.number().gt(0).max(1),
  driftSimilarity: z.number().min(0).max(1),
  driftCosine: z.number().min(0).max(1),
  repeatedErrors: z.int().min(1).max(20),
  staleAfterTurns: z.int().min(1),
  toolFailureShare: z.number().gt(0).max(1),
});
export type Thresholds = z.infer<typeof thresholdsSchema>;
