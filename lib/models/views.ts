import { z } from "zod";

export const modelKindSchema = z.enum(["embeddings", "chat"]);
export type ModelKind = z.infer<typeof modelKindSchema>;

const endpointViewSchema = z.object({
  source: z.enum(["none", "settings", "environment"]),
  /** Null for anyone but an admin. */
  url: z.string().nullable(),
  model: z.string().nullable(),
  hasKey: z.boolean(),
  fault: z.object({ message: z.string(), since: z.string().nullable() }).nullable(),
});
export type EndpointView = z.infer<typeof endpointViewSchema>;

/** `hybrid` fuses the ranking by words with that by meaning. */
export const retrievalSchema = z.object({
  retrievalMode: z.enum(["lexical", "hybrid"]),
  /** Why only words were used, though an embeddings endpoint is set. */
  fallbackReason: z.string().optional(),
});
export type Retrieval = z.infer<typeof retrievalSchema>;

export const modelsViewSchema = retrievalSchema.extend({
  embeddings: endpointViewSchema.extend({
    dimensions: z.number().nullable(),
    embedded: z.number(),
    memories: z.number(),
    /** The model has changed, and memories are being embedded again. */
    rebuilding: z.boolean(),
  }),
  chat: endpointViewSchema.extend({ written: z.number(), waiting: z.number(), summaries: z.number() }),
});
export type ModelsView = z.infer<typeof modelsViewSchema>;

export const modelTestSchema = z.object({ ok: z.boolean(), message: z.string() });
export type ModelTest = z.infer<typeof modelTestSchema>;
