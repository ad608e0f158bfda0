import { z } from "zod";
import type { Caller } from "@/lib/auth/caller";
import { clip, oneLine } from "@/lib/core/text";
import { fromJson } from "@/lib/db/json";
import type { Memory } from "@/lib/db/types";
import type { AuthoredMemory } from "./search";
import { type MemoryView, memoryViewSchema } from "./views";
import { thoughtFor } from "./visibility";

const SUMMARY_LENGTH = 280;
const PROMPT_SHARE = 110;

/** What every recalled memory carries, its author above all. */
export const stampSchema = z.object({
  id: z.string(),
  sessionId: z.string().nullable(),
  timestamp: z.string(),
  agentIdentity: z.string(),
  /** A turn still in progress. */
  open: z.literal(true).optional(),
});

export const recalledSchema = stampSchema.extend({
  type: z.literal("agent-interaction"),
  prompt: z.string(),
  thought: z.string().optional(),
  response: z.string(),
  model: z.string().optional(),
  amountToolCalls: z.number(),
  toolsUsed: z.array(z.string()),
});

export function excerpt(text: string, max: number): string {
  return clip(oneLine(clip(text.trimStart(), max * 4)), max);
}

/** Drawn from the prompt and the response alone, so anyone who may read the memory may read this. */
export function summaryOf({ prompt, response }: Pick<Memory, "prompt" | "response">): string {
  const answer = excerpt(response, SUMMARY_LENGTH);
  const asked = excerpt(prompt, Math.max(PROMPT_SHARE, SUMMARY_LENGTH - answer.length - 3));
  return clip([asked, answer].filter(Boolean).join(" → "), SUMMARY_LENGTH);
}

export function stampOf(memory: AuthoredMemory): z.infer<typeof stampSchema> {
  return {
    id: memory.id,
    sessionId: memory.sessionId,
    timestamp: memory.at.toISOString(),
    agentIdentity: `@${memory.seat.name}`,
    open: memory.open || undefined,
  };
}

export function presentRecalled(caller: Caller, memory: AuthoredMemory): z.infer<typeof recalledSchema> {
  return {
    ...stampOf(memory),
    type: "agent-interaction",
    prompt: memory.prompt,
    thought: thoughtFor(caller, memory),
    response: memory.response,
    model: memory.model ?? undefined,
    amountToolCalls: memory.toolCalls,
    toolsUsed: fromJson<string[]>(memory.tools),
  };
}

export function presentMemory(caller: Caller, memory: AuthoredMemory): MemoryView {
  return {
    id: memory.id,
    kind: memoryViewSchema.shape.kind.parse(memory.kind),
    author: memory.seat.name,
    at: memory.at.toISOString(),
    open: memory.open,
    prompt: memory.prompt,
    thought: thoughtFor(caller, memory) ?? null,
    response: memory.response,
    toolCalls: memory.toolCalls,
    files: fromJson<string[]>(memory.files),
    refs: fromJson<string[]>(memory.refs),
  };
}
