import { z } from "zod";
import { retrievalSchema } from "@/lib/models/views";

export const KINDS = ["transcript", "memory", "mail"] as const;
export type Kind = (typeof KINDS)[number];
export const SPEAKERS = ["user", "assistant", "tool", "system"] as const;
export type Speaker = (typeof SPEAKERS)[number];
export const SORTS = ["relevance", "newest"] as const;
export const MAX_QUERY_LENGTH = 4000;

const resultSchema = z.object({
  /** Distinct within one search. */
  id: z.string(),
  kind: z.enum(KINDS),
  /** The seat's name. For mail, its sender's, who may be a person. */
  seat: z.string(),
  /** Plain text on one line. */
  snippet: z.string(),
  /** The start and end of each match in the snippet, in UTF-16 units. */
  highlights: z.array(z.tuple([z.number(), z.number()])),
  at: z.string(),
  /** The page that opens at it. */
  url: z.string(),
  /** The session's title, or the mail's subject. */
  title: z.string().nullable(),
  /** Of a transcript: prompt, reply, thinking, summary, call, result or notice. Else turn, note or mail. */
  part: z.string(),
  speaker: z.enum(SPEAKERS).nullable(),
  tool: z.string().nullable(),
  harness: z.string().nullable(),
  /** `owner/name`, else the project's name. */
  repo: z.string().nullable(),
  /** Watchbill's id for the session, and the message's index in it. */
  sessionId: z.string().nullable(),
  item: z.number().nullable(),
  memoryId: z.string().nullable(),
  messageId: z.string().nullable(),
  /** To whom mail was addressed. */
  to: z.string().nullable(),
  matched: z.enum(["words", "meaning", "both"]),
});
export type SearchResult = z.infer<typeof resultSchema>;

export const searchAnswerSchema = retrievalSchema.extend({
  results: z.array(resultSchema),
  nextCursor: z.string().nullable(),

  /** Older records are still being indexed, so results may be missing. */
  incomplete: z.boolean(),
});
export type SearchAnswer = z.infer<typeof searchAnswerSchema>;
