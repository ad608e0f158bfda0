import { z } from "zod";

export const WEBHOOK_PATH = "/github/webhook/events";

export const deliverySchema = z.object({ at: z.string(), event: z.string(), repo: z.string().nullable() });
export const refusalSchema = z.object({ at: z.string(), reason: z.string() });

export const webhookSchema = z.object({
  /** When its secret was made. Null while there is none. */
  createdAt: z.string().nullable(),
  /** The secret was sealed under another WATCHBILL_HOME, and has to be replaced. */
  unreadable: z.boolean(),
  /** Where GitHub is to send events, if the server has been told its public address. */
  url: z.string().nullable(),
  lastDelivery: deliverySchema.nullable(),
  /** Only one that no good delivery has followed. */
  lastRefusal: refusalSchema.nullable(),
});
export type Webhook = z.infer<typeof webhookSchema>;
