import { z } from "zod";
import { WAKE_ROUTES } from "./routes";

const routeSchema = z.enum(WAKE_ROUTES);

export const wakeViewSchema = z.object({
  state: z.enum(["off", "armed", "pending", "suppressed", "failing"]),
  reason: z.string(),
  /** What would let it be woken. Commands in it stand between backticks. */
  fix: z.string().nullable(),
  /** The one that its next wake takes. */
  route: routeSchema.nullable(),
  lastDelivery: z.object({ at: z.string(), route: routeSchema }).nullable(),
});
export type WakeView = z.infer<typeof wakeViewSchema>;

export const routeChoiceSchema = z.enum(["auto", "off", ...WAKE_ROUTES]);

export const seatWakeSchema = wakeViewSchema.extend({
  choice: routeChoiceSchema,
  /** Those that its harness has, in the order in which they are tried. */
  possibleRoutes: z.array(routeSchema),
  /** Those that lead to it now. */
  routes: z.array(routeSchema),
  benched: z.boolean(),
  /** `url` is only the origin, and null for all but an admin. `secret` is shown once, when it is made. */
  webhook: z.object({ url: z.string().nullable(), secret: z.string().optional() }).nullable(),
  /** Of the last hour. */
  budget: z.object({ used: z.number(), limit: z.number() }),
  /** The last attempts, newest first. */
  attempts: z.array(
    z.object({
      id: z.string(),
      route: routeSchema,
      /** `sent` until its turn is seen to begin. */
      state: z.enum(["sent", "delivered", "failed"]),
      detail: z.string().nullable(),
      at: z.string(),
    }),
  ),
});
export type SeatWakeView = z.infer<typeof seatWakeSchema>;

export const wakeLimitsSchema = z.object({
  /** Wakes in an hour. */
  seatBudget: z.int().min(1).max(10_000),
  teamBudget: z.int().min(1).max(100_000),
  /** How many agents may wake one another in a row. */
  hopLimit: z.int().min(1).max(100),
});
export type WakeLimits = z.infer<typeof wakeLimitsSchema>;

export const teamWakeSchema = wakeLimitsSchema.extend({
  paused: z.object({ by: z.string(), at: z.string() }).nullable(),
  /** Of the team's budget, in the last hour. */
  used: z.number(),
  defaults: wakeLimitsSchema,
});
export type TeamWake = z.infer<typeof teamWakeSchema>;
