import { z } from "zod";
import { ciSchema, githubFailureSchema } from "@/lib/github/model";
import { githubStatusSchema } from "@/lib/github/views";

/** An issue or pull request. All but its ref is null or `unknown` until GitHub has answered. */
export const itemSchema = z.object({
  ref: z.string(),
  type: z.enum(["issue", "pull-request"]).nullable(),
  title: z.string().nullable(),
  url: z.string().nullable(),
  state: z.enum(["open", "draft", "merged", "closed", "unknown"]),
  readAt: z.string().nullable(),
  failure: githubFailureSchema.nullable(),
});
export type Item = z.infer<typeof itemSchema>;

const pullSchema = itemSchema.extend({
  review: z.enum(["approved", "changes-requested", "required", "none", "unknown"]),
  conflicting: z.boolean(),
  ci: ciSchema,
});
export type Pull = z.infer<typeof pullSchema>;

/** One that is open, or whose state is unknown. */
const blockerSchema = itemSchema.extend({ by: z.enum(["dependency", "sub-issue", "text"]) });
export type Blocker = z.infer<typeof blockerSchema>;

const workLaneSchema = z.object({
  /** `owner/name#12`, or `owner/name:branch`. */
  id: z.string(),
  repo: z.string().nullable(),
  /** The repository, or the name of a project that has none. */
  project: z.string(),
  branch: z.string().nullable(),
  seats: z.array(
    z.object({
      name: z.string(),
      /** With `task`, it was handed the issue and has not claimed it yet. */
      by: z.enum(["claim", "session", "task"]),
      live: z.boolean(),
      since: z.string(),
      messageId: z.string().nullable(),
    }),
  ),
  collision: z.boolean(),
  handoffs: z.array(z.object({ from: z.string(), to: z.string(), accepted: z.boolean(), at: z.string() })),
  issue: itemSchema.nullable(),
  /** Open ones first. An empty list means "none" only with `pullsKnown`. */
  pulls: z.array(pullSchema),
  pullsKnown: z.boolean(),
  blockers: z.array(blockerSchema),
  blockersKnown: z.boolean(),
  /** Open ones. `text` and `messageId` are null for a viewer. */
  commitments: z.array(
    z.object({
      id: z.string(),
      seat: z.string(),
      kind: z.string(),
      at: z.string(),
      text: z.string().nullable(),
      messageId: z.string().nullable(),
    }),
  ),
  /** The oldest reading behind the issue and the first pull request, and why the last one failed. */
  readAt: z.string().nullable(),
  failure: githubFailureSchema.nullable(),
});
export type WorkLane = z.infer<typeof workLaneSchema>;

const repoStatusSchema = z.object({
  repo: z.string(),
  readAt: z.string().nullable(),
  failure: githubFailureSchema.nullable(),
  /** Null until it has been read. Fewer read than open means that it was read in part. */
  issues: z.object({ read: z.number(), open: z.number() }).nullable(),
  hasDependencies: z.boolean().nullable(),
});
export type RepoStatus = z.infer<typeof repoStatusSchema>;

export const workSchema = z.object({
  github: githubStatusSchema,
  repos: z.array(repoStatusSchema),
  lanes: z.array(workLaneSchema),
  nextCursor: z.string().nullable(),
});
export type Work = z.infer<typeof workSchema>;

export const standingSchema = z.enum(["ready", "claimed", "blocked", "held", "unknown"]);
export type IssueStanding = z.infer<typeof standingSchema>;

const candidateSchema = z.object({
  ref: z.string(),
  title: z.string(),
  url: z.string(),
  labels: z.array(z.string()),
  standing: standingSchema,
  /** Its place among the ready issues of all repositories, from 1. Null for one that is left out. */
  rank: z.number().nullable(),
  score: z.number(),
  /** Why it has that place, weightiest first, or why it is left out. */
  reasons: z.array(z.object({ text: z.string(), points: z.number() })),
});
export type Candidate = z.infer<typeof candidateSchema>;

export const nextWorkSchema = z.object({
  issues: z.array(candidateSchema),
  counts: z.record(standingSchema, z.number()),
  nextCursor: z.string().nullable(),
});
export type NextWork = z.infer<typeof nextWorkSchema>;

export const handedIssueSchema = z.object({
  ref: z.string(),
  seat: z.string(),
  messageId: z.string(),
  /** Given when the seat is away. */
  notice: z.string().nullable(),
});
export type HandedIssue = z.infer<typeof handedIssueSchema>;
