import { z } from "zod";
import { assessmentSchema, contextUseSchema, fillingSchema, levelSchema } from "@/lib/health/model";
import { presenceSchema } from "@/lib/seats/views";
import { summaryViewSchema } from "@/lib/summaries/views";

const sessionViewSchema = z.object({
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
    toolCalls: z.number().nullable(),
    toolFailures: z.number().nullable(),
    compactions: z.number(),
    lastContextTokens: z.number().nullable(),
  }),
  subagentCount: z.number(),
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

export const sessionFiltersSchema = z.object({
  seats: z.array(z.string()),
  harnesses: z.array(z.string()),
  repos: z.array(z.string()),
});
export type SessionFilters = z.infer<typeof sessionFiltersSchema>;

export const sessionDetailSchema = sessionViewSchema.extend({
  parentId: z.string().nullable(),
  subagents: z.array(sessionViewSchema),
  /** Its working folder. Null for a caller who may not read text. */
  cwd: z.string().nullable(),
  context: contextUseSchema.nullable(),
  /** Null until it has finished once, and for a caller who may not read text. */
  summary: summaryViewSchema.nullable(),
});
export type SessionDetail = z.infer<typeof sessionDetailSchema>;

export const sessionHealthSchema = z.object({
  /** Its evidence is empty for a caller who may not read text. */
  assessment: assessmentSchema.nullable(),
  /** Its seat's name, and whether the session goes on, without which it has no forecast. */
  seat: z.string(),
  live: z.boolean(),
  /** Its lists are empty for such a caller too. Null until a session from an earlier version has been read again. */
  filling: fillingSchema.nullable(),
  /** What its seat's instruction files put into every context, from the load map. Null until that is reported. */
  fixedCost: z
    .object({
      tokens: z.number(),
      files: z.array(z.object({ path: z.string(), tokens: z.number() })),
      at: z.string(),
    })
    .nullable(),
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
