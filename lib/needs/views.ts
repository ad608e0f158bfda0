import { z } from "zod";

/** Most urgent first. */
export const NEED_KINDS = [
  "red",
  "orange",
  "collision",
  "waiting",
  "question",
  "stuck",
  "machine",
  "hooks",
  "wake",
  "degraded",
  "undelivered",
] as const;
export const needKindSchema = z.enum(NEED_KINDS);
export type NeedKind = z.infer<typeof needKindSchema>;

export const remedySchema = z.enum([
  "checkpoint",
  "delegate",
  "recover",
  "wake",
  "release",
  "answer",
  "reply",
  "inspect",
  "connect",
]);
export type Remedy = z.infer<typeof remedySchema>;

/** Something that only a person can put right. It holds no agent's text. */
const needSchema = z.object({
  kind: needKindSchema,
  /** The session, recovery or collision that it is about. Empty when it is about the seat itself. */
  subjectId: z.string(),
  reason: z.string(),
  /** More on the cause or the cure. Commands in it stand between backticks. */
  detail: z.string().nullable(),
  remedy: remedySchema,
});

export const seatNeedSchema = needSchema.extend({
  /** The time of its latest evidence, if it has one. */
  at: z.string().nullable(),
  snoozed: z.boolean(),
});
export type SeatNeed = z.infer<typeof seatNeedSchema>;

export const needViewSchema = needSchema.extend({
  id: z.string(),
  /** Null for a fault of a whole machine, whose `name` is the machine's. */
  seatId: z.string().nullable(),
  name: z.string(),
  since: z.string(),
  snooze: z.object({ until: z.string(), by: z.string() }).nullable(),
  alertedAt: z.string().nullable(),
});
export type NeedView = z.infer<typeof needViewSchema>;

export const needListSchema = z.object({
  needs: z.array(needViewSchema),
  /** Why the last message did not reach the alerts' webhook. */
  webhookFault: z.string().nullable(),
});
export type NeedList = z.infer<typeof needListSchema>;

export const needTextSchema = z.object({
  /** Null when the record does not say. */
  text: z.string().nullable(),
});
export type NeedText = z.infer<typeof needTextSchema>;

export const answeredSchema = z.object({
  messageId: z.string(),
  /** How and when the answer gets to the agent. */
  reach: z.string(),
});
export type Answered = z.infer<typeof answeredSchema>;
