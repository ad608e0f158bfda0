import { z } from "zod";

const item = z.object({
  /** Its place in the session, which stays the same as the session grows. */
  index: z.number(),
  at: z.string().nullable(),
  sidechain: z.boolean(),
});

/** Long text is clipped with a note of how much was left out; the archive keeps all of it. */
const transcriptItemSchema = z.discriminatedUnion("kind", [
  item.extend({
    kind: z.literal("prompt"),
    origin: z.enum(["human", "wake", "task"]),
    text: z.string(),
    images: z.number(),
  }),
  item.extend({ kind: z.literal("reply"), channel: z.enum(["text", "thinking"]), text: z.string() }),
  item.extend({
    kind: z.literal("tool-call"),
    callId: z.string(),
    name: z.string(),
    subject: z.string(),
    input: z.string(),
  }),
  /** It may fall on a later page than its call. */
  item.extend({
    kind: z.literal("tool-result"),
    callId: z.string(),
    outcome: z.enum(["ok", "failed", "refused", "cancelled"]),
    output: z.string(),
  }),
  item.extend({
    kind: z.literal("compaction"),
    trigger: z.enum(["auto", "manual", "unknown"]),
    tokensBefore: z.number().nullable(),
  }),
  item.extend({ kind: z.literal("summary"), text: z.string().nullable() }),
  item.extend({
    kind: z.literal("notice"),
    topic: z.enum(["command", "hook", "error", "system"]),
    text: z.string(),
  }),
]);
export type TranscriptItem = z.infer<typeof transcriptItemSchema>;

export const transcriptPageSchema = z.object({
  items: z.array(transcriptItemSchema),
  nextCursor: z.string().nullable(),
  /** Always given: pass it as `cursor` later to get only what has been added since. */
  resumeCursor: z.string(),
  /** How many items the session has now. */
  total: z.number(),
});
export type TranscriptPage = z.infer<typeof transcriptPageSchema>;
