import { z } from "zod";

export const PARTIAL_LABEL = "PARTIAL";
/** GitHub's limit for a comment. */
export const MAX_BODY_LENGTH = 65_536;

const postStepSchema = z.object({
  /** `label` adds PARTIAL, `unlabel` takes it off again, and `project` moves the item to Ready. */
  kind: z.enum(["comment", "label", "unlabel", "project"]),
  state: z.enum(["pending", "done", "skipped", "failed"]),
  /** What came of it. On a pending step, why the last attempt failed. */
  detail: z.string().nullable(),
});
export type PostStep = z.infer<typeof postStepSchema>;

const postTargetSchema = z.object({
  visibility: z.enum(["public", "private", "internal"]),
  closed: z.boolean(),
});
export type PostTarget = z.infer<typeof postTargetSchema>;

export const postViewSchema = z.object({
  id: z.string(),
  /** `owner/name#number` */
  ref: z.string(),
  state: z.enum(["draft", "queued", "failed", "posted", "discarded", "replaced"]),
  /** Null for a caller who may not read the seat's text. */
  content: z
    .object({
      /** The whole comment, exactly as it is sent. */
      body: z.string(),
      /** The part of it that can be edited. */
      text: z.string(),
      /** Stands for the body, the ref and the steps. An approval or an edit must repeat it. */
      digest: z.string(),
    })
    .nullable(),
  steps: z.array(postStepSchema),
  /** Null until GitHub has said. */
  target: postTargetSchema.nullable(),
  commentUrl: z.string().nullable(),
  /** When a failed attempt is repeated unasked. */
  retryAt: z.string().nullable(),
  approvedBy: z.string().nullable(),
  approvedAt: z.string().nullable(),
  createdAt: z.string(),
});
export type PostView = z.infer<typeof postViewSchema>;
export type PostState = PostView["state"];

/** Those that still need a person or GitHub. */
export const OPEN_STATES: PostState[] = ["draft", "queued", "failed"];

export const writingSchema = z.object({
  enabled: z.boolean(),
  /** Seats with posts that are not settled, the longest waiting first. `failing` ones are not among `queued`. */
  seats: z.array(z.object({ name: z.string(), drafts: z.number(), queued: z.number(), failing: z.number() })),
});
export type Writing = z.infer<typeof writingSchema>;
