import { z } from "zod";
import { taskStateSchema } from "../task-rules";
import { prioritySchema, readStateSchema } from "../views";

export const THREAD_BOXES = ["all", "inbox", "sent", "unread", "tasks", "archived"] as const;
export type ThreadBox = (typeof THREAD_BOXES)[number];

/** `id` works as an address. */
const partySchema = z.object({ id: z.string(), name: z.string(), kind: z.string() });
export type PartyView = z.infer<typeof partySchema>;

const threadSchema = z.object({
  id: z.string(),
  /** Opens the thread. An id may be any label of a sender's, and this is always fit for a URL. */
  firstMessageId: z.string(),
  subject: z.string(),
  count: z.number(),
  /** Its authors, in the order in which they first wrote. */
  from: z.array(z.string()),
  latest: z.object({ from: z.string(), to: z.string(), snippet: z.string(), sentAt: z.string() }),
  /** Its messages that the caller has not read. */
  unread: z.number(),
  /** Its messages that a recipient has not read: in one mailbox's list, those that it sent or has to read. */
  waiting: z.number(),
  highPriority: z.boolean(),
  handover: z.boolean(),
  /** Of its latest task. */
  taskState: taskStateSchema.nullable(),
});
export type ThreadView = z.infer<typeof threadSchema>;

export const threadListSchema = z.object({
  threads: z.array(threadSchema),
  nextCursor: z.string().nullable(),
});

const recipientSchema = partySchema.extend({
  state: readStateSchema,
  /** When it reached that state. */
  at: z.string().nullable(),
  archived: z.boolean(),
  /** The path of its copy on this recipient's machine. */
  workFile: z.string().nullable(),
});
export type RecipientView = z.infer<typeof recipientSchema>;

const threadMessageSchema = z.object({
  id: z.string(),
  threadId: z.string(),
  from: partySchema,
  to: z.string(),
  subject: z.string(),
  body: z.string(),
  priority: prioritySchema,
  sentAt: z.string(),
  quiet: z.boolean(),
  handover: z.boolean(),
  retracted: z.boolean(),
  recipients: z.array(recipientSchema),
  task: z
    .object({
      state: taskStateSchema,
      assignee: z.string().nullable(),
      expiresAt: z.string().nullable(),
      /** The states to which the caller can move it. */
      moves: z.array(taskStateSchema),
    })
    .nullable(),
  commitments: z.array(
    z.object({
      id: z.string(),
      kind: z.string(),
      text: z.string(),
      ref: z.string().nullable(),
      detected: z.boolean(),
      resolvedAt: z.string().nullable(),
      resolution: z.string().nullable(),
    }),
  ),
  /** The caller's own part in it. */
  mine: z.object({ sent: z.boolean(), received: z.boolean(), unread: z.boolean(), archived: z.boolean() }),
});
export type ThreadMessage = z.infer<typeof threadMessageSchema>;

export const threadPageSchema = z.object({
  messages: z.array(threadMessageSchema),
  nextCursor: z.string().nullable(),
});
