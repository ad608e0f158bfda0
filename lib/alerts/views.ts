import { z } from "zod";
import { needKindSchema } from "@/lib/needs/views";

export const alertKindSchema = needKindSchema.extract(["red", "orange", "waiting", "degraded", "wake"]);
export type AlertKind = z.infer<typeof alertKindSchema>;

export const alertSchema = z.object({
  seatId: z.string(),
  name: z.string(),
  kind: alertKindSchema,
  reason: z.string(),
});
export type Alert = z.infer<typeof alertSchema>;

export const alertSettingsSchema = z.object({
  /** The needs that alert, in the browser and through the webhook. */
  kinds: z.record(alertKindSchema, z.boolean()),
  /** Its address is never shown. */
  webhook: z.object({ setBy: z.string(), setAt: z.string() }).nullable(),
});
export type AlertSettings = z.infer<typeof alertSettingsSchema>;

export const deliveryViewSchema = z.object({
  id: z.string(),
  /** Empty for a test. */
  alerts: z.array(alertSchema),
  state: z.enum(["queued", "sending", "sent", "failed"]),
  attempts: z.number(),
  /** Why the last attempt failed. */
  fault: z.string().nullable(),
  createdAt: z.string(),
  nextAttemptAt: z.string().nullable(),
});
export type DeliveryView = z.infer<typeof deliveryViewSchema>;
