import { z } from "zod";
import { plural } from "@/lib/core/text";

/** The harness of a seat that a backup made, until someone says which it runs in. */
export const NEO_HARNESS = "neo";

export const backupKindSchema = z.enum(["memories", "summaries", "graph"]);
export type BackupKind = z.infer<typeof backupKindSchema>;

/** What a backup's file added. `updates` counts known summaries and messages that it brought up to date. */
export const tallySchema = z.object({
  seats: z.number(),
  memories: z.number(),
  summaries: z.number(),
  messages: z.number(),
  updates: z.number(),
});
export type Tally = z.infer<typeof tallySchema>;

export function emptyTally(): Tally {
  return { seats: 0, memories: 0, summaries: 0, messages: 0, updates: 0 };
}

export function describeTally({ seats, memories, summaries, messages, updates }: Tally): string {
  const parts = [
    seats > 0 && plural(seats, "seat"),
    memories > 0 && plural(memories, "memory", "memories"),
    summaries > 0 && plural(summaries, "summary", "summaries"),
    messages > 0 && plural(messages, "message"),
    updates > 0 && plural(updates, "update"),
  ];
  return parts.filter(Boolean).join(", ") || "nothing new";
}
