import { z } from "zod";
import { CHECK_KEYS } from "@/lib/recovery/views";

/** The four do not overlap. */
const tokensSchema = z.object({
  input: z.number(),
  cacheRead: z.number(),
  cacheWrite: z.number(),
  output: z.number(),
});
export type Tokens = z.infer<typeof tokensSchema>;

const figuresSchema = z.object({
  /** By the brief that followed. `unbriefed` had none delivered. */
  compactions: z.object({ recovered: z.number(), degraded: z.number(), unbriefed: z.number() }),
  /** The working time of main sessions. */
  levelMs: z.object({ green: z.number(), yellow: z.number(), orange: z.number(), red: z.number() }),
  tokens: tokensSchema,
});
export type Figures = z.infer<typeof figuresSchema>;

export const trendsSchema = z.object({
  timeZone: z.string(),
  total: figuresSchema,
  /** Every day of the period. */
  days: z.array(figuresSchema.extend({ day: z.string() })),
  /** Those that did anything, most tokens first. `tokens` is null where the format records none. */
  seats: z.array(figuresSchema.extend({ name: z.string(), tokens: tokensSchema.nullable() })),
  /** `model` is null where the transcript names none. */
  models: z.array(z.object({ model: z.string().nullable(), tokens: tokensSchema })),
  /** Every recovery that Watchbill ran, whatever its occasion, and how often each check left one degraded, most often first. */
  recoveries: z.object({
    total: z.number(),
    degraded: z.number(),
    checks: z.array(z.object({ key: z.enum(CHECK_KEYS), failed: z.number(), skipped: z.number() })),
  }),
});
export type Trends = z.infer<typeof trendsSchema>;
