import { z } from "zod";

export const MAX_INDEX = 2 ** 31 - 1;

export const sessionKeySchema = z
  .string()
  .min(1)
  .max(200)
  .describe("Watchbill's id for the session, or the harness's.");
export const indexSchema = z.coerce.number<number | string>().int().min(0).max(MAX_INDEX);

/** `absent`: the record names a file or an address instead of holding the picture. */
const pictureStateSchema = z.enum(["ok", "damaged", "absent"]);
export type PictureState = z.infer<typeof pictureStateSchema>;

const fileDiffSchema = z.object({
  path: z.string(),
  change: z.enum(["edit", "write", "delete"]),
  added: z.number(),
  removed: z.number(),
  /** Each starts with `+`, `-` or a space, or with `@@` between two hunks. */
  lines: z.array(z.string()),
});
export type FileDiff = z.infer<typeof fileDiffSchema>;

const item = z.object({
  /** Its place in the session, which stays the same as the session grows. */
  index: z.number(),
  at: z.string().nullable(),
  sidechain: z.boolean(),
  /** Some of its text was left out. The item's own route gives all of it. */
  clipped: z.literal(true).optional(),
});

/** Long text is clipped with a note of how much was left out; the archive keeps all of it. */
export const transcriptItemSchema = z.discriminatedUnion("kind", [
  item.extend({
    kind: z.literal("prompt"),
    origin: z.enum(["human", "wake", "task"]),
    text: z.string(),
    images: z.number(),
    pictures: z.array(pictureStateSchema).optional(),
  }),
  item.extend({ kind: z.literal("reply"), channel: z.enum(["text", "thinking"]), text: z.string() }),
  item.extend({
    kind: z.literal("tool-call"),
    callId: z.string(),
    name: z.string(),
    subject: z.string(),
    input: z.string(),
    diffs: z.array(fileDiffSchema).optional(),
  }),
  /** It may fall on a later page than its call. */
  item.extend({
    kind: z.literal("tool-result"),
    callId: z.string(),
    outcome: z.enum(["ok", "failed", "refused", "cancelled"]),
    output: z.string(),
    pictures: z.array(pictureStateSchema).optional(),
    /** The harness's id for the sub-agent that the call started. */
    agentId: z.string().optional(),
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

export const foundSchema = z.object({
  /** The indexes of the items, rising. */
  matches: z.array(z.number()),
  /** How many items the session has now. Pass it as `from` later to search only what has been added. */
  total: z.number(),
});
export type Found = z.infer<typeof foundSchema>;

export const transcriptPageSchema = z.object({
  items: z.array(transcriptItemSchema),
  nextCursor: z.string().nullable(),
  /** Always given: pass it as `cursor` later to get only what has been added since. */
  resumeCursor: z.string(),
  /** How many items the session has now. */
  total: z.number(),
});
export type TranscriptPage = z.infer<typeof transcriptPageSchema>;
