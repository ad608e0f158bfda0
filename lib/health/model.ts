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

const rangeSchema = z.object({ low: z.number(), high: z.number() });
export type Range = z.infer<typeof rangeSchema>;

/** Until the context reaches its limit: further turns, where 0 is within this one, and minutes of work. */
export const forecastSchema = z.object({ turns: rangeSchema, minutes: rangeSchema.nullable() });
export type Forecast = z.infer<typeof forecastSchema>;

const fillerSchema = z.object({
  /** A call with its subject, or a file's path. */
  label: z.string(),
  tokens: z.number(),
  uses: z.number(),
  /** Its place among the archived session's items. Null for a file that was read without a store. */
  item: z.number().nullable(),
});
export type Filler = z.infer<typeof fillerSchema>;

/** Since the last compaction, largest first. Sizes are estimates. */
export const fillingSchema = z.object({
  resultTokens: z.number(),
  results: z.array(fillerSchema),
  files: z.array(fillerSchema),
});
export type Filling = z.infer<typeof fillingSchema>;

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
  /** Null when there is too little to go on. */
  forecast: forecastSchema.nullable(),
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
