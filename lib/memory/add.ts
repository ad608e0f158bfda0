import { randomUUID } from "node:crypto";
import { z } from "zod";
import { requireSeat } from "@/lib/auth/permissions";
import { recordChange } from "@/lib/changes/record";
import { defineOperation } from "@/lib/core/operation";
import { toJson } from "@/lib/db/json";
import { mailboxPreviewSchema, previewMailbox } from "@/lib/mail/preview";
import { refsOf, scopeOf } from "@/lib/mail/refs";
import { noteOwnLedger } from "@/lib/recovery/self-report/store";
import { redactText } from "@/lib/transcripts/redact";
import { sessionIdSchema, textSchema } from "./fields";
import { requireStorableSize } from "./size";
import { seatWhereabouts } from "./whereabouts";

const label = z.string().max(200);

function prepare(field: string, text: string): string {
  requireStorableSize(field, text);
  return redactText(text);
}

export const addMemory = defineOperation({
  name: "memory.add",
  summary: "Store a decision or finding for later recall. Your project's seats can read prompt and response.",
  allow: ["seat"],
  input: z.strictObject({
    prompt: textSchema.describe("What was asked."),
    thought: textSchema.optional().describe("Your reasoning. Hidden from other seats."),
    decisionContext: textSchema.optional().describe("Another name for thought."),
    response: textSchema.describe("The outcome."),
    sessionId: sessionIdSchema.optional(),
    agent: label.optional().describe("Ignored: your token names the author."),
    model: label.optional(),
    amountToolCalls: z.int32().min(0).default(0),
    toolsUsed: z.array(label).max(500).default([]),
  }),
  output: z.object({
    id: z.string(),
    sessionId: z.string(),
    timestamp: z.string(),
    message: z.string(),
    mailbox: mailboxPreviewSchema,
  }),
  async run(ctx, input) {
    const seat = requireSeat(ctx.caller);
    const prompt = prepare("prompt", input.prompt);
    const thought = prepare(
      "thought",
      [...new Set([input.thought ?? [], input.decisionContext ?? []].flat())].join("\n\n"),
    );
    const response = prepare("response", input.response);
    const { project, session } = await seatWhereabouts(ctx.store.read, seat, ctx.now());
    const at = ctx.now();
    const timestamp = at.toISOString();
    // Without a session to join, a day's notes make one.
    const sessionId = redactText(
      input.sessionId ?? session?.externalId ?? `${seat.name}-${timestamp.slice(0, 10)}`,
    );
    const data = {
      id: randomUUID(),
      kind: "note",
      seatId: seat.id,
      projectId: project.id,
      sessionId,
      at,
      prompt,
      thought,
      response,
      model: input.model && redactText(input.model),
      toolCalls: input.amountToolCalls,
      tools: toJson([...new Set(input.toolsUsed.map((tool) => redactText(tool)))]),
      files: [],
      // Other seats read and search these, so none is drawn from the thought.
      refs: toJson(refsOf([], `${prompt}\n${response}`, scopeOf(ctx, project))),
    };
    await ctx.store.write(async (tx) => {
      await tx.memory.createMany({ data });
      await noteOwnLedger(tx, ctx, { seatId: seat.id, sessionId }, at, response);
      await recordChange(tx, ctx, "memory", seat.id);
    });
    const mailbox = await previewMailbox(ctx.store.read, seat.id);
    return { id: data.id, sessionId, timestamp, message: "Memory stored.", mailbox };
  },
});
