import { z } from "zod";

export const memoryViewSchema = z.object({
  id: z.string(),
  kind: z.enum(["turn", "note"]),
  author: z.string(),
  at: z.string(),
  open: z.boolean(),
  prompt: z.string(),
  /** Null for a seat reading another seat's memory. */
  thought: z.string().nullable(),
  response: z.string(),
  toolCalls: z.number(),
  files: z.array(z.string()),
  refs: z.array(z.string()),
});
export type MemoryView = z.infer<typeof memoryViewSchema>;

export const memoryListSchema = z.object({
  memories: z.array(memoryViewSchema),
  nextCursor: z.string().nullable(),
});
