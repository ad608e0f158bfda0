import { z } from "zod";

const factSchema = z.object({
  /** The ref, the path or the sentence. */
  text: z.string(),
  /** The item in which it last came up. */
  index: z.number(),
  /** A file that was edited, or an instruction that is worded as a rule. These come first. */
  weighty: z.boolean(),
  /** It dates from before an earlier compaction, which it survived. */
  carried: z.boolean(),
  /** The injected brief mentions it. */
  restored: z.boolean(),
});
export type LostFact = z.infer<typeof factSchema>;

const lossSchema = z.object({
  /** How many came up before the compaction. */
  total: z.number(),
  /** Of those, how many the summary mentions, and how many more are in prompts that the harness kept whole. */
  summarised: z.number(),
  retained: z.number(),
  /** Of the rest, how many the brief mentions. */
  restored: z.number(),
  /** The rest, up to 200. If the summary is encrypted, it may hold them after all. */
  dropped: z.array(factSchema),
});
export type Loss = z.infer<typeof lossSchema>;

export const boundarySchema = z.object({
  /** The boundary's place among the transcript's items. */
  index: z.number(),
  at: z.string().nullable(),
  trigger: z.enum(["auto", "manual", "unknown"]),
  tokensBefore: z.number().nullable(),
});
export type Boundary = z.infer<typeof boundarySchema>;

const passageSchema = z.object({
  index: z.number(),
  speaker: z.enum(["user", "assistant"]),
  text: z.string(),
});
export type Passage = z.infer<typeof passageSchema>;

export const compactionViewSchema = boundarySchema.extend({
  /** From 1. */
  number: z.number(),
  /** The indexes of its neighbours. */
  previous: z.number().nullable(),
  next: z.number().nullable(),
  /** At the first reply after it. */
  tokensAfter: z.number().nullable(),
  /** Since the compaction before it, or the start. `passages` are the last prompts and replies, clipped. */
  before: z.object({
    firstIndex: z.number(),
    prompts: z.number(),
    toolCalls: z.number(),
    passages: z.array(passageSchema),
    leftOut: z.number(),
  }),
  summary: z.object({ state: z.enum(["present", "encrypted", "absent"]), text: z.string().nullable() }),
  /** The harness also kept its latest messages, which may hold what is listed as dropped. */
  keptLatest: z.boolean(),
  /** Null when Watchbill injected none. `inTranscript` is false when only its own record shows the brief. */
  brief: z.object({ text: z.string(), inTranscript: z.boolean() }).nullable(),
  refs: lossSchema,
  files: lossSchema,
  instructions: lossSchema,
});
export type CompactionView = z.infer<typeof compactionViewSchema>;
