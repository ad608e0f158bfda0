import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { defineOperation } from "@/lib/core/operation";
import { timeSchema } from "@/lib/core/time";
import { claimFromMail } from "@/lib/lanes/stake";
import { sessionIdSchema, textSchema } from "@/lib/memory/fields";
import { absenceOf } from "./absence";
import { addressSchema, CORRESPONDENTS, isBroadcast } from "./address";
import { declaredCommitmentSchema } from "./commitments";
import { messageIdSchema } from "./find";
import { postMessage } from "./post";
import { presentTask, taskSchema } from "./present";
import { taskStateSchema } from "./task-rules";
import { prioritySchema } from "./views";

const MAX_LISTED = 50;

export const tagsSchema = z.array(z.string().trim().min(1).max(200)).max(MAX_LISTED);

const newTaskSchema = z.strictObject({
  id: z.string().max(200).optional().describe("Ignored: a task's id is its messageId."),
  state: taskStateSchema.optional(),
  expiresAt: timeSchema.optional(),
});

export const sendMessage = defineOperation({
  name: "mail.send",
  summary: "Send a message to a seat, a person or the whole project.",
  allow: CORRESPONDENTS,
  input: z.strictObject({
    to: addressSchema.describe("@name, @me, or AGENT:* for every other seat of your project."),
    subject: textSchema.max(1000),
    body: textSchema.describe("Up to 256 KB."),
    priority: prioritySchema.default("normal"),
    inReplyTo: messageIdSchema.optional(),
    partOfThread: messageIdSchema.optional(),
    taggedConcepts: tagsSchema.optional(),
    relatedTickets: z
      .array(z.union([z.string().max(300), z.int()]))
      .max(MAX_LISTED)
      .optional(),
    relatedSessions: z.array(sessionIdSchema).max(MAX_LISTED).optional(),
    originSessionId: sessionIdSchema.optional(),
    wakeSuppressed: z.boolean().optional(),
    task: newTaskSchema.optional().describe("Makes it a task; {} will do."),
    commitments: z
      .array(declaredCommitmentSchema)
      .max(MAX_LISTED)
      .optional()
      .describe("What you commit to here. Each comes back in your recoveries until resolved."),
    allProjects: z.boolean().optional().describe("Broadcast beyond your project."),
  }),
  output: z.object({
    messageId: z.string(),
    sentAt: z.string(),
    priority: prioritySchema,
    status: z.literal("sent"),
    recipients: z.number(),
    /** Given when its recipient is away. */
    notice: z.string().optional(),
    task: taskSchema.optional(),
    handover: z.literal(true).optional(),
    /** Those declared, else those found in the wording. */
    commitments: z.array(z.object({ id: z.string(), kind: z.string(), text: z.string() })).optional(),
  }),
  run(ctx, { partOfThread, taggedConcepts, relatedTickets, task, ...draft }) {
    return ctx.store.write(async (tx) => {
      const message = await postMessage(tx, ctx, {
        ...draft,
        threadId: partOfThread,
        tags: taggedConcepts,
        refs: relatedTickets?.map(String),
        task: task && { state: task.state, expiresAt: task.expiresAt ? new Date(task.expiresAt) : null },
      });
      await claimFromMail(tx, ctx, message);
      if (ctx.caller.kind !== "seat") await recordAudit(tx, ctx, "mail.send", message.address, message.id);
      const where = { messageSeq: message.seq };
      const commitments = await tx.commitment.findMany({
        where,
        select: { id: true, kind: true, text: true },
      });
      return {
        messageId: message.id,
        sentAt: message.sentAt.toISOString(),
        priority: draft.priority,
        status: "sent" as const,
        recipients: isBroadcast(message.address) ? await tx.delivery.count({ where }) : 1,
        notice: await absenceOf(tx, message, ctx.now()),
        task: presentTask(message, ctx.now()),
        handover: message.handover || undefined,
        commitments: commitments.length > 0 ? commitments : undefined,
      };
    });
  },
});
