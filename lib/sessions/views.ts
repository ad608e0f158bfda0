import { z } from "zod";
import { assessmentSchema, levelSchema } from "@/lib/health/model";
import { presenceSchema } from "@/lib/seats/views";

export const sessionViewSchema = z.object({
  id: z.string(),
  externalId: z.string(),
  harness: z.string(),
  seat: z.object({ id: z.string(), name: z.string() }),
  project: z.string(),
  role: z.enum(["main", "subagent", "summariser"]),
  /** The harness's title, else the opening prompt, clipped. Null for a caller who may not read text. */
  title: z.string().nullable(),
  model: z.string().nullable(),
  branch: z.string().nullable(),
  presence: presenceSchema,
  level: z.enum([...levelSchema.options, "unknown"]),
  startedAt: z.string(),
  lastActivityAt: z.string(),
  stats: z.object({
    humanTurns: z.number(),
    toolCalls: z.number(),
    toolFailures: z.number(),
    compactions: z.number(),
    lastContextTokens: z.number().nullable(),
  }),
  /** Lines that could not be used. */
  problems: z.object({
    torn: z.number(),
    oversize: z.number(),
    unknown: z.number(),
    undecodable: z.number(),
  }),
  /** The harness's file is gone, and only the archive holds it. */
  sourceDeleted: z.boolean(),
});
export type SessionView = z.infer<typeof sessionViewSchema>;

export const sessionListSchema = z.object({
  sessions: z.array(sessionViewSchema),
  nextCursor: z.string().nullable(),
});
export type SessionList = z.infer<typeof sessionListSchema>;

export const sessionDetailSchema = sessionViewSchema.extend({
  parentId: z.string().nullable(),
  subagents: z.array(sessionViewSchema),
});
export type SessionDetail = z.infer<typeof sessionDetailSchema>;

export const sessionHealthSchema = z.object({
  /** Its evidence is empty for a caller who may not read text. */
  assessment: assessmentSchema.nullable(),
  /** In file order, thinned to a few hundred points. Each compaction is a point of its own. */
  history: z.array(
    z.object({
      at: z.string(),
      tokens: z.number().nullable(),
      level: levelSchema,
      compaction: z.enum(["auto", "manual", "unknown"]).nullable(),
    }),
  ),
});
export type SessionHealth = z.infer<typeof sessionHealthSchema>;
